import { make } from '../dom.js'

const ZOOM = { min: 0.15, max: 2, readable: 0.85 }
const MARGIN = 16
/** A press that moves further than this, in CSS pixels, is a drag. */
const DRAG_THRESHOLD = 6
/** In CSS pixels. A status line that comes and goes changes the size by less, and must not move the content. */
const LARGE_RESIZE = 120

type Area = Pick<DOMRect, 'x' | 'y' | 'width' | 'height'>

/** Pans and zooms its content by dragging, pinching and the wheel. */
export class Viewport {
  readonly content: HTMLElement = make('div', { class: 'sheet' })
  readonly element: HTMLElement = make('div', { class: 'viewport' }, this.content)
  /** The user has panned or zoomed, so the view no longer follows the active node. */
  isManual = false
  private x = 0
  private y = 0
  private zoom = 1
  /** The size when the view last moved. */
  private lastSize = { width: 0, height: 0 }
  /** A pointer that is dragging a node. */
  private ignored: number | undefined
  private readonly pointers = new Map<number, { x: number; y: number }>()

  constructor() {
    const { element, pointers } = this
    element.addEventListener('pointerdown', ({ pointerId, clientX, clientY, isPrimary }) => {
      if (isPrimary) pointers.clear()
      this.ignored = undefined
      pointers.set(pointerId, { x: clientX, y: clientY })
    })
    element.addEventListener('pointermove', (event) => this.drag(event))
    for (const type of ['pointerup', 'pointercancel'] as const) {
      element.addEventListener(type, ({ pointerId }) => pointers.delete(pointerId))
    }
    element.addEventListener('wheel', (event) => this.wheel(event), { passive: false })
  }

  get size(): string {
    return `${this.element.clientWidth} ${this.element.clientHeight}`
  }

  /** Zooms to show all the content. With `isReadable`, it stops zooming out before text gets too small. */
  fit(width: number, height: number, isReadable: boolean): void {
    const room = { x: this.element.clientWidth - 2 * MARGIN, y: this.element.clientHeight - 2 * MARGIN }
    const zoom = Math.max(isReadable ? ZOOM.readable : ZOOM.min, Math.min(1.1, room.x / width, room.y / height))
    const slack = (free: number): number => Math.max(0, free / 2)
    this.move(MARGIN + slack(room.x - width * zoom), MARGIN + slack(room.y - height * zoom), zoom)
  }

  /** If an area is out of view, pans to centre it as far as possible without showing empty space. */
  reveal({ x, y, width, height }: Area, contentHeight: number): void {
    const { zoom, element } = this
    const [left, top] = [this.x + x * zoom, this.y + y * zoom]
    const dx = Math.max(MARGIN - left, Math.min(0, element.clientWidth - MARGIN - left - width * zoom))
    const isInView = top >= MARGIN - 1 && top + height * zoom <= element.clientHeight - MARGIN + 1
    const centred = (element.clientHeight - height * zoom) / 2 - y * zoom
    const lowest = element.clientHeight - MARGIN - contentHeight * zoom
    const dy = isInView ? 0 : Math.min(MARGIN, Math.max(lowest, centred)) - this.y
    if (dx !== 0 || dy !== 0) this.move(this.x + dx, this.y + dy, zoom)
  }

  /** Whether any of an area was in view when the view last moved or changed its size. */
  shows({ x, y, width, height }: Area): boolean {
    const { zoom, lastSize } = this
    const [left, top] = [this.x + x * zoom, this.y + y * zoom]
    return left + width * zoom > 0 && left < lastSize.width && top + height * zoom > 0 && top < lastSize.height
  }

  /** After a change of size, brings back an area that has dropped out of view. A large change keeps the middle. */
  keepAfterResize(area: Area, contentHeight: number): void {
    const wasShown = this.shows(area)
    const half = (change: number): number => (Math.abs(change) > LARGE_RESIZE ? change / 2 : 0)
    const { clientWidth, clientHeight } = this.element
    this.move(
      this.x + half(clientWidth - this.lastSize.width),
      this.y + half(clientHeight - this.lastSize.height),
      this.zoom,
    )
    if (wasShown && !this.shows(area)) this.reveal(area, contentHeight)
  }

  continueFrom({ x, y, zoom, isManual, lastSize }: Viewport): void {
    this.move(x, y, zoom)
    this.isManual = isManual
    this.lastSize = lastSize
  }

  /** Stops a press from panning, unless a second finger joins it. */
  ignore(pointerId: number): void {
    this.ignored = pointerId
  }

  /** From the window's coordinates to the content's. */
  toContent({ x, y }: Pick<Area, 'x' | 'y'>): Pick<Area, 'x' | 'y'> {
    const { left, top } = this.element.getBoundingClientRect()
    return { x: (x - left - this.x) / this.zoom, y: (y - top - this.y) / this.zoom }
  }

  /** Pans by CSS pixels, but only toward content that is out of view. */
  panWithin(dx: number, dy: number, { width, height }: Pick<Area, 'width' | 'height'>): void {
    const { x, y, zoom, element } = this
    const step = (by: number, at: number, slack: number): number =>
      Math.max(Math.min(0, slack - 3 * MARGIN - at), Math.min(Math.max(0, 3 * MARGIN - at), by))
    const [slackX, slackY] = [element.clientWidth - width * zoom, element.clientHeight - height * zoom]
    this.move(x + step(dx, x, slackX), y + step(dy, y, slackY), zoom)
  }

  /** Pans vertically, by a distance in the content's units. */
  shift(dy: number): void {
    this.move(this.x, this.y + dy * this.zoom, this.zoom)
  }

  zoomBy(factor: number, x: number = this.element.clientWidth / 2, y: number = this.element.clientHeight / 2): void {
    const zoom = Math.max(ZOOM.min, Math.min(ZOOM.max, this.zoom * factor))
    this.isManual = true
    this.move(x - ((x - this.x) * zoom) / this.zoom, y - ((y - this.y) * zoom) / this.zoom, zoom)
  }

  private drag({ pointerId, clientX: x, clientY: y, buttons }: PointerEvent): void {
    const { element, pointers } = this
    const last = pointers.get(pointerId)
    if (!last || buttons === 0 || pointerId === this.ignored) return
    if (!element.hasPointerCapture(pointerId) && Math.hypot(x - last.x, y - last.y) < DRAG_THRESHOLD) return
    // Capture only once it is a drag, since capturing stops the pressed node from getting its click.
    element.setPointerCapture(pointerId)
    pointers.set(pointerId, { x, y })
    this.isManual = true
    this.move(this.x + (x - last.x) / pointers.size, this.y + (y - last.y) / pointers.size, this.zoom)
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1]
    if (!other) return
    const { left, top } = element.getBoundingClientRect()
    const factor = Math.hypot(x - other.x, y - other.y) / Math.max(1, Math.hypot(last.x - other.x, last.y - other.y))
    this.zoomBy(factor, (x + other.x) / 2 - left, (y + other.y) / 2 - top)
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault()
    const { left, top } = this.element.getBoundingClientRect()
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 30)
    this.zoomBy(2 ** (-pixels / (event.ctrlKey ? 100 : 400)), event.clientX - left, event.clientY - top)
  }

  private move(x: number, y: number, zoom: number): void {
    this.x = x
    this.y = y
    this.zoom = zoom
    const { clientWidth: width, clientHeight: height } = this.element
    // It has no size while its tab is hidden.
    if (width > 0) this.lastSize = { width, height }
    this.content.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${zoom})`
  }
}
