import { byId, make, setText } from '../dom.js'
import { ENGINE_LABELS, ENGINES, type EngineName, MAX_THREADS, type Support, threadRefusal } from './engines.js'
import './style.css'

interface Listeners {
  onEngine(engine: EngineName): void
  onThreads(threads: number): void
}

/** The control's elements. An unavailable option can still be picked, since on a phone a disabled one could not say why. */
export class EngineRow {
  private readonly root = byId('engine')
  private readonly engine = make('select', { id: 'engine-name' }) as HTMLSelectElement
  private readonly threads = make('select', { id: 'engine-threads', 'aria-label': 'Threads' }) as HTMLSelectElement
  private readonly note = make('p', { id: 'engine-note', role: 'status' })
  private shown = ''

  constructor(support: Support, { onEngine, onThreads }: Listeners) {
    const { engine, threads } = this
    const counts = Array.from({ length: Math.min(MAX_THREADS, Math.max(2, support.cores)) }, (_, index) => index + 1)
    engine.append(...ENGINES.map((name) => option(name, ENGINE_LABELS[name], support.refusals[name])))
    threads.append(
      ...counts.map((count) =>
        option(count, count > 1 ? `${count} threads` : '1 thread', threadRefusal(support, count)),
      ),
    )
    this.listen(engine, () => onEngine(engine.value as EngineName))
    this.listen(threads, () => onThreads(Number(threads.value)))
    const row = make('div', { class: 'engine-row' }, make('label', { for: engine.id }, 'Engine'), engine, threads)
    this.root.append(row, this.note)
  }

  hide(): void {
    this.root.hidden = true
  }

  show(engine: EngineName, threads: number, note: string): void {
    if (this.root.hidden) this.root.hidden = false
    setText(this.note, note)
    // Setting a value on every frame would disturb an open list.
    if (this.shown === `${engine} ${threads}`) return
    this.shown = `${engine} ${threads}`
    this.engine.value = engine
    this.threads.value = String(threads)
  }

  /** `threads` is undefined while the workers start. */
  showRunning(threads: number | undefined): void {
    const value = String(threads ?? 'starting')
    if (this.root.dataset.threads !== value) this.root.dataset.threads = value
  }

  private listen(select: HTMLSelectElement, listener: () => void): void {
    select.addEventListener('change', () => {
      this.shown = ''
      listener()
    })
  }
}

function option(value: string | number, label: string, refusal: string | undefined): HTMLElement {
  if (!refusal) return make('option', { value: String(value) }, label)
  return make('option', { value: String(value), title: refusal, class: 'refused' }, `${label} (unavailable)`)
}
