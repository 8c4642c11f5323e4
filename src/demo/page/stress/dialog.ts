import type uPlot from 'uplot'
import { capitalise } from '../../scaffold/view-format.js'
import { byId, downloadJson, make, onClick, setPressed, setText } from '../dom.js'
import { plotLines } from './chart.js'
import { drawnSheet, type Line, type Sheet, tickedSheet } from './lines.js'
import type { StressResult } from './result.js'
import { drawnFigure, failuresOf, limitOf, tickedFigure } from './wording.js'

type Tab = 'ticked' | 'drawn'
const TABS: readonly Tab[] = ['ticked', 'drawn']

/** Shows a test's progress, and then its result. It is modal, which keeps the controls out of the measurement. */
export class StressDialog {
  private readonly dialog = byId<HTMLDialogElement>('stress-dialog')
  private readonly bar = byId<HTMLProgressElement>('stress-bar')
  private plot: uPlot | undefined
  private sheets: Record<Tab, Sheet> | undefined
  private noun = ''
  private json = ''

  constructor(onStop: () => void) {
    onClick('stress-stop', onStop)
    onClick('stress-close', () => this.close())
    onClick('stress-download', () => downloadJson('picket-stress.json', this.json))
    for (const tab of TABS) onClick(`stress-plot-${tab}`, () => this.showSheet(tab))
    // Escape stops the test and keeps the dialog open, although a browser may close it regardless.
    this.dialog.addEventListener('cancel', (event) => {
      if (!this.sheets) event.preventDefault()
      onStop()
    })
    // The page's shortcuts would pause the scene or open the inspector.
    this.dialog.addEventListener('keydown', (event) => event.stopPropagation())
  }

  open(): void {
    this.sheets = undefined
    this.setRunning(true)
    this.showStep('Stress test', '')
    this.showProgress(0)
    this.dialog.showModal()
  }

  close(): void {
    this.dialog.close()
  }

  showStep(title: string, note: string): void {
    setText(byId('stress-title'), title)
    setText(byId('stress-note'), note)
  }

  /** In whole percent, so that few of the measured frames have to paint it. */
  showProgress(share: number): void {
    const percent = Math.min(100, Math.floor(share * 100))
    if (this.bar.value !== percent) this.bar.value = percent
  }

  /** `cutShort` says why the test ended early, if it did. */
  showResult(result: StressResult, noun: string, most: number, cutShort?: string): void {
    this.json = JSON.stringify(result, undefined, 2)
    this.noun = noun
    this.sheets = { ticked: tickedSheet(result), drawn: drawnSheet(result) }
    this.showStep(`Stress test of ${result.scene}${cutShort ? `: ${cutShort}` : ''}`, limitOf(result, noun))
    setText(byId('stress-ticked-name'), `${capitalise(noun)} ticked in a frame's 16.7 ms`)
    setText(byId('stress-drawn-name'), `${capitalise(noun)} ticked and drawn`)
    const figures = { ticked: tickedFigure(result, most), drawn: drawnFigure(result) }
    for (const tab of TABS) {
      setText(byId(`stress-${tab}`), figures[tab].value)
      setText(byId(`stress-${tab}-note`), figures[tab].note)
      byId(`stress-plot-${tab}`).hidden = this.sheets[tab].lines.length === 0
    }
    setText(byId('stress-failures'), failuresOf(result))
    setText(byId('stress-device'), factsOf(result))
    this.setRunning(false)
    if (!this.dialog.open) this.dialog.showModal()
    this.showSheet(result.ticked.length > 0 ? 'ticked' : 'drawn')
    byId('stress-close').focus({ preventScroll: true })
  }

  private showSheet(shown: Tab): void {
    const { headings, lines, footnote = '' } = this.sheets![shown]
    for (const tab of TABS) setPressed(byId(`stress-plot-${tab}`), tab === shown)
    const head = make('tr', {}, ...headings.map((heading) => make('th', { scope: 'col' }, heading)))
    byId('stress-table').replaceChildren(
      make('caption', {}, footnote),
      make('thead', {}, head),
      make('tbody', {}, ...lines.map(rowOf)),
    )
    this.plot?.destroy()
    this.plot = plotLines(byId('stress-chart'), lines, this.noun)
  }

  private setRunning(isRunning: boolean): void {
    this.plot?.destroy()
    this.plot = undefined
    this.dialog.classList.toggle('running', isRunning)
    byId('stress-stop').hidden = this.bar.hidden = !isRunning
    byId('stress-result').hidden = isRunning
  }
}

function rowOf({ name, color, isDashed, cells }: Line): HTMLElement {
  const swatch = make('i', { class: isDashed ? 'dashed' : '' })
  swatch.style.color = color
  return make('tr', {}, make('th', { scope: 'row' }, swatch, name), ...cells.map((cell) => make('td', {}, cell)))
}

function factsOf({ device: { gpu, cores, canvas }, variant, seconds }: StressResult): string {
  const size = `${canvas.width} × ${canvas.height} at ${canvas.pixelRatio}×`
  const facts = [gpu ?? 'No WebGL', cores === 1 ? '1 core' : `${cores} cores`, size, variant && `${variant} variant`]
  return [...facts, `${seconds} s`].filter(Boolean).join(' · ')
}
