const TEXT_INPUTS = 'input:not([type="checkbox"]), select, textarea'
const ACTIVATED_BY_SPACE = 'button, input'

/** Key presses that are not meant for a form control, by physical position (`event.code`). */
export class Keyboard {
  private readonly held = new Set<string>()
  private readonly listeners: ((event: KeyboardEvent) => boolean)[] = []

  constructor() {
    addEventListener('keydown', (event) => {
      if (!isForPage(event) || !this.listeners.some((listener) => listener(event))) return
      event.preventDefault()
      this.held.add(event.code)
    })
    addEventListener('keyup', ({ code, key }) => {
      // macOS reports no release of other keys while Command is down.
      if (key === 'Meta') this.held.clear()
      this.held.delete(code)
    })
    for (const type of ['blur', 'focusin']) addEventListener(type, () => this.held.clear())
    blurAfterPointer()
    blurAfterEnter()
  }

  /** Listeners are called in the order added, until one returns true to consume the key. */
  onPress(listener: (event: KeyboardEvent) => boolean): void {
    this.listeners.push(listener)
  }

  isHeld(code: string): boolean {
    return this.held.has(code)
  }
}

function isForPage({ ctrlKey, metaKey, altKey, target, code }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey) return false
  if (!(target instanceof Element)) return true
  return !target.matches(TEXT_INPUTS) && !(code === 'Space' && target.matches(ACTIVATED_BY_SPACE))
}

/** Blurs a control after a click, or Space would press it again. Focus reached with Tab is kept. */
function blurAfterPointer(): void {
  let byPointer = false
  const release = (selector: string) => (event: Event) => {
    const focus = document.activeElement
    const isDone = event.target instanceof Element && event.target.matches(selector)
    if (byPointer && isDone && focus instanceof HTMLElement) focus.blur()
  }
  addEventListener('keydown', () => (byPointer = false), true)
  addEventListener('pointerdown', () => (byPointer = true), true)
  addEventListener('pointerdown', release('canvas'), true)
  addEventListener('click', release('button, button *, [type="checkbox"], [type="range"]'))
  addEventListener('change', release('select'))
  // The arrows of a number field. Typing has cleared `byPointer`, and a click elsewhere has moved the focus.
  addEventListener('change', release('[type="number"]:focus'))
}

/** Enter in a number field commits it, and gives the keys back to the game. */
function blurAfterEnter(): void {
  addEventListener('keydown', ({ key, target }) => {
    if (key === 'Enter' && target instanceof HTMLInputElement && target.type === 'number') target.blur()
  })
}
