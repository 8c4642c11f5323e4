const BUTTONS = 'button, summary, [type="checkbox"], [type="radio"], [type="range"]'

/**
 * Gives the focus back to the game after a pointer has used a control in `host`. Otherwise Space would press that control
 * again, and a game that listens on its canvas or on the body would get no keys. Keyboard users keep their focus.
 */
export function returnFocusAfterClicks(host: HTMLElement): void {
  const root = host.shadowRoot!
  let gameFocus: Element | null = null
  let wasInside = false
  let isByPointer = false

  const release = (selector: string) => (event: Event) => {
    const control = event.composedPath().find((part) => part instanceof HTMLElement && part.matches(selector))
    if (!isByPointer || !(control instanceof HTMLElement)) return
    // The editor, in a shadow root of its own, keeps the keys while one works in it.
    if (wasInside && control.getRootNode() !== root) return
    // The control's own handler may have moved the focus on purpose.
    if (root.activeElement && !control.matches(':focus')) return
    control.blur()
    if (gameFocus instanceof HTMLElement) gameFocus.focus({ preventScroll: true })
  }
  const onPress = (): void => {
    isByPointer = true
    wasInside = root.activeElement !== null
    if (!wasInside) gameFocus = (host.getRootNode() as Document | ShadowRoot).activeElement
  }
  root.addEventListener('pointerdown', onPress, true)
  root.addEventListener('keydown', () => (isByPointer = false), true)
  root.addEventListener('click', release(BUTTONS))
  root.addEventListener('change', release('select'))
}
