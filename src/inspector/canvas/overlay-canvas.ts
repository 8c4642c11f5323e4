import type { Bounds, Shape } from '../../spatial/shapes.js'
import type { OverlayName } from '../api.js'
import { changeDetector, make, resetCanvas } from '../dom.js'
import { explanationShapes } from '../model/explanation.js'
import type { Place } from '../model/locate.js'
import { activityLabels } from '../model/overlays.js'
import type { InspectorSession } from '../model/session.js'
import type { Frame } from '../model/timeline.js'
import { bodyAt } from './body.js'
import { paint, paintSelection } from './paint.js'
import type { Projection } from './projection.js'

/** How many ticks of the selected agent's past positions are drawn as a trail. */
const TRAIL_TICKS = 120
const LIVE_COLOR = '#ffffff'
const PAST_COLOR = '#f5b942'

/** A canvas over the game's, for the overlays, the selection and recorded shapes. */
export class OverlayCanvas {
  private readonly canvas = make('canvas', { 'aria-hidden': 'true' })
  private readonly host = make('picket-overlay' as 'div')
  private readonly session: InspectorSession
  private readonly projection: Projection
  private readonly reach: number
  private readonly agentHeight: number
  private hasChanged = changeDetector()
  private offset = { x: 0, y: 0 }

  constructor(session: InspectorSession, projection: Projection, reach: number, agentHeight: number) {
    this.session = session
    this.projection = projection
    this.reach = reach
    this.agentHeight = agentHeight
    this.host.attachShadow({ mode: 'open' }).append(this.canvas)
    this.host.style.display = 'contents'
    Object.assign(this.canvas.style, { position: 'absolute', left: '0', top: '0', pointerEvents: 'none' })
  }

  update(): void {
    const { session, projection } = this
    // As the next sibling of the game's canvas, it is drawn above that canvas but below the game's own UI.
    if (this.host.previousSibling !== projection.canvas) projection.canvas.after(this.host)
    const box = projection.measure()
    this.alignTo(box)
    const at = session.isLive ? session.recorder.locate(session.entity!) : placeOf(session.frame)
    const camera = projection.cameraState()
    const { track, frame, isLive, explanation, overlays, recorder } = session
    const { ticks, time } = recorder.runtime.clock
    const content = [ticks, time, track, frame, isLive, explanation, [...overlays].join(), at?.x, at?.y, at?.height]
    if (!this.hasChanged([...content, box.width, box.height, devicePixelRatio, ...camera])) return

    const ctx = resetCanvas(this.canvas, box.width, box.height)
    const isPast = session.cursor !== undefined || session.file !== undefined
    const live = isPast ? [] : [...overlays].flatMap((name) => this.shapesOf(name, projection.bounds(this.reach)))
    const explained = explanation && overlays.has('queries') ? explanationShapes(explanation, recorder.axes) : []
    const body = at && bodyAt(projection, at, this.agentHeight)
    if (body) paintSelection(ctx, body, isLive ? LIVE_COLOR : PAST_COLOR)
    paint(ctx, projection, [...explained, ...live, ...this.trail(), ...(frame?.shapes ?? [])])
  }

  remove(): void {
    this.host.remove()
    this.hasChanged = changeDetector()
  }

  /** Aligns with the game's canvas by correcting the measured offset, which works under any positioned ancestor. */
  private alignTo({ left, top, width, height }: DOMRect): void {
    const own = this.canvas.getBoundingClientRect()
    const gaps = [own.left - left, own.top - top, own.width - width, own.height - height]
    if (Math.hypot(...gaps) < 0.5) return
    this.offset = { x: this.offset.x + left - own.left, y: this.offset.y + top - own.top }
    const { x, y } = this.offset
    Object.assign(this.canvas.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` })
  }

  private shapesOf(name: OverlayName, within: Bounds): readonly Shape[] {
    const { recorder, colors, entity, explanation, sources } = this.session
    if (name === 'queries' && explanation) return []
    const shapes = sources.shapes(name, { within })
    if (name !== 'behavior') return shapes
    const centre = recorder.locate(entity ?? -1) ?? this.projection.centre()
    return [...shapes, ...activityLabels(recorder, colors, within, centre, this.agentHeight)]
  }

  private trail(): Shape[] {
    const { track, frame } = this.session
    const end = frame ? track!.frames.lastIndexOf(frame) + 1 : 0
    const places = track?.frames.slice(Math.max(0, end - TRAIL_TICKS), end).flatMap((past) => placeOf(past) ?? []) ?? []
    const [points, heights] = [places.flatMap(({ x, y }) => [x, y]), places.map(({ height = 0 }) => height)]
    return [{ kind: 'line', points, heights, color: 0x62b8ff, alpha: 0.7 }]
  }
}

function placeOf(frame: Frame | undefined): Place | undefined {
  return frame?.at ? { x: frame.at[0], y: frame.at[1], height: frame.height } : undefined
}
