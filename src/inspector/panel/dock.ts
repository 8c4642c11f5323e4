import { button, make, makeSvg, setAttribute, show } from '../dom.js'
import { readPreferences, writePreference } from '../preferences.js'
import { ResizeHandle } from './resize-handle.js'

const POSITIONS = {
  bottom: { label: 'Dock at the bottom', icon: 'M1 9h14v5H1z' },
  side: { label: 'Dock at the side', icon: 'M9 2h6v12H9z' },
  full: { label: 'Fill the window', icon: 'M1 2h14v12H1z' },
} as const
type Position = keyof typeof POSITIONS

/** A narrower window has no room for a game beside the panel. */
const MIN_WINDOW_FOR_SIDE = 621
/** Set on the root element while the panel is at the side, so that the page can make room. */
const SIDE_WIDTH = '--picket-side-width'

/** Puts the panel at the bottom, at the side or over the whole window, and remembers which. */
export class Dock {
  readonly controls: HTMLElement
  readonly handle: ResizeHandle
  private readonly host: HTMLElement
  private readonly buttons: Map<Position, HTMLElement>
  private readonly removal: ResizeObserver
  private chosen: Position
  private published: string | undefined

  constructor(host: HTMLElement) {
    const positions = Object.keys(POSITIONS) as Position[]
    this.host = host
    this.chosen = readPreferences().dock
    this.handle = new ResizeHandle(host)
    this.buttons = new Map(positions.map((position) => [position, this.buttonFor(position)]))
    this.controls = make('div', { class: 'docks', role: 'group', 'aria-label': 'Position' }, ...this.buttons.values())
    // A closed panel gets no more updates. The page is resized a frame later, since observers must not cause that.
    this.removal = new ResizeObserver(() => host.isConnected || requestAnimationFrame(() => this.update()))
    this.removal.observe(host)
    // Once the host is in the page, and before the game's next frame.
    queueMicrotask(() => this.update())
  }

  update(): void {
    const { host, handle } = this
    const isWide = innerWidth >= MIN_WINDOW_FOR_SIDE
    const position = this.chosen === 'side' && !isWide ? 'bottom' : this.chosen
    setAttribute(host, 'dock', position)
    for (const [other, element] of this.buttons) setAttribute(element, 'aria-pressed', other === position)
    show(this.buttons.get('side')!, isWide)
    handle.update(position === 'full' ? undefined : position === 'side' ? 'width' : 'height')
    // The top layer frees the panel from a container that clips or transforms what is in it.
    setAttribute(host, 'popover', position === 'bottom' ? null : 'manual')
    if (host.popover && host.isConnected && !host.matches(':popover-open')) host.showPopover()
    this.publish(position === 'side' && host.isConnected ? host.style.width : undefined)
  }

  dispose(): void {
    this.removal.disconnect()
    this.publish(undefined)
  }

  private publish(width: string | undefined): void {
    if (width === this.published) return
    this.published = width
    document.documentElement.style.setProperty(SIDE_WIDTH, width ?? null)
  }

  private buttonFor(position: Position): HTMLElement {
    const { label, icon } = POSITIONS[position]
    const picture = makeSvg('svg', { viewBox: '0 0 16 16', 'aria-hidden': 'true' })
    picture.append(makeSvg('path', { d: 'M1.5 2.5h13v11h-13z', class: 'frame' }), makeSvg('path', { d: icon }))
    const choose = (): void => {
      this.chosen = position
      writePreference('dock', position)
      this.update()
      element.focus()
    }
    const element = button([picture], choose, { class: 'icon', 'aria-label': label, title: label })
    return element
  }
}
