import { make, runKeyAction, setAttribute, show } from '../dom.js'
import { readPreferences, writePreference } from '../preferences.js'

type Dimension = 'width' | 'height'

/** In CSS pixels: the panel's least size, and the least that it leaves to the game at its side. */
const MIN = { width: 340, height: 200, game: 280 }
/** Sizes are percentages of the window's. */
const MAX_HEIGHT = 90
const DEFAULT_WIDTH = 44
const KEY_STEP = 40

/** The panel's edge toward the game, which drags to change its size. */
export class ResizeHandle {
  readonly element: HTMLElement = make('div', { class: 'grip', role: 'separator', tabindex: '0' })
  private readonly host: HTMLElement
  private readonly shares: Record<Dimension, number | undefined> = readPreferences()
  private dimension: Dimension | undefined
  /** Only changes are written, so a size that the game has given the host stays until the user sets one. */
  private readonly written = { width: '', height: '' }

  constructor(host: HTMLElement) {
    const { element } = this
    this.host = host
    element.addEventListener('pointerdown', ({ pointerId }) => element.setPointerCapture(pointerId))
    element.addEventListener('pointermove', ({ pointerId, clientX, clientY }) => {
      if (!element.hasPointerCapture(pointerId)) return
      const { right, bottom } = host.getBoundingClientRect()
      this.resize(this.dimension === 'width' ? right - clientX : bottom - clientY)
    })
    element.addEventListener('keydown', (event) => {
      const size = this.dimension === 'width' ? host.offsetWidth : host.offsetHeight
      const [grow, shrink] = this.dimension === 'width' ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown']
      runKeyAction(event, { [grow]: () => this.resize(size + KEY_STEP), [shrink]: () => this.resize(size - KEY_STEP) })
    })
  }

  /** `dimension` is the one that can be changed where the panel is now. */
  update(dimension: Dimension | undefined): void {
    const { element } = this
    const { width = DEFAULT_WIDTH, height } = this.shares
    const isSide = dimension === 'width'
    this.dimension = dimension
    show(element, dimension !== undefined)
    setAttribute(element, 'aria-label', `${isSide ? 'Width' : 'Height'} of the inspector`)
    setAttribute(element, 'aria-orientation', isSide ? 'vertical' : 'horizontal')
    setAttribute(element, 'aria-valuenow', String(Math.round(isSide ? width : (height ?? 50))))
    this.write('width', isSide ? `clamp(${MIN.width}px, ${width}vw, 100vw - ${MIN.game}px)` : '')
    this.write('height', height ? `max(${MIN.height}px, ${height}dvh)` : '')
  }

  private write(dimension: Dimension, value: string): void {
    if (value !== this.written[dimension]) this.host.style[dimension] = this.written[dimension] = value
  }

  private resize(pixels: number): void {
    const { dimension } = this
    if (!dimension) return
    const whole = dimension === 'width' ? innerWidth : innerHeight
    const most = dimension === 'width' ? whole - MIN.game : (whole * MAX_HEIGHT) / 100
    const share = Math.round((1000 * Math.min(most, Math.max(MIN[dimension], pixels))) / whole) / 10
    this.shares[dimension] = share
    writePreference(dimension, share)
    this.update(dimension)
  }
}
