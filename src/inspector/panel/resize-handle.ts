import { make, runKeyAction } from '../dom.js'

const MIN_HEIGHT = 200
/** The panel's largest height, as a fraction of the window's. */
const MAX_SHARE = 0.9
const KEY_STEP = 40

/** The panel's top edge, which drags to change its height. */
export function createResizeHandle(host: HTMLElement): HTMLElement {
  const handle = make('div', {
    class: 'grip',
    role: 'separator',
    tabindex: '0',
    'aria-label': 'Height of the inspector',
  })
  const resize = (height: number): void => {
    const share = Math.round(100 * Math.min(MAX_SHARE, Math.max(MIN_HEIGHT, height) / innerHeight))
    host.style.height = `${share}dvh`
    handle.ariaValueNow = String(share)
  }
  handle.ariaValueNow = '50'
  handle.addEventListener('pointerdown', ({ pointerId }) => handle.setPointerCapture(pointerId))
  handle.addEventListener('pointermove', ({ pointerId, clientY }) => {
    if (handle.hasPointerCapture(pointerId)) resize(host.getBoundingClientRect().bottom - clientY)
  })
  handle.addEventListener('keydown', (event) => {
    runKeyAction(event, {
      ArrowUp: () => resize(host.offsetHeight + KEY_STEP),
      ArrowDown: () => resize(host.offsetHeight - KEY_STEP),
    })
  })
  return handle
}
