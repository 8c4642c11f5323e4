import { changeDetector, cssColor, make, resetCanvas, runKeyAction, setAttribute } from '../dom.js'
import { activityOf, headingOf } from '../model/format.js'
import type { InspectorSession } from '../model/session.js'
import { type Frame, spanOf, type Track } from '../model/timeline.js'

/** Heights in CSS pixels. */
const ROW = { selected: 22, other: 8, gap: 2 }
const MAX_ROWS = 5
/** The strip spans at least this many ticks, so that a short recording is not stretched across it. */
const MIN_TICKS = 120
const MARKS: Readonly<Record<string, string>> = { abort: '#ff8a80', message: '#ffffff', life: '#ffffff' }

type Row = { track: Track; top: number; height: number }

/** The timeline: a row for each recorded agent, coloured by activity. Dragging on it scrubs. */
export class TimelineStrip {
  readonly element: HTMLCanvasElement = make('canvas', {
    class: 'lanes',
    role: 'slider',
    tabindex: '0',
    'aria-label': 'Timeline',
  })
  private readonly session: InspectorSession
  private readonly hasChanged = changeDetector()
  private rows: Row[] = []

  constructor(session: InspectorSession) {
    const { element } = this
    this.session = session
    element.addEventListener('pointerdown', (event) => {
      element.setPointerCapture(event.pointerId)
      const row = this.rows.find(({ top, height }) => event.offsetY >= top && event.offsetY < top + height)
      session.track = row?.track ?? session.track
      this.scrubTo(event)
    })
    element.addEventListener(
      'pointermove',
      (event) => element.hasPointerCapture(event.pointerId) && this.scrubTo(event),
    )
    element.addEventListener('keydown', (event) => this.handleKey(event))
  }

  update(): void {
    const { element, session } = this
    const { timeline, track, cursor, frame } = session
    const span = spanOf(timeline)
    if (
      !this.hasChanged([
        timeline.tracks,
        track,
        cursor,
        span?.last,
        span?.first,
        track?.frames.length,
        element.clientWidth,
      ])
    )
      return
    setAttribute(element, 'aria-valuemin', String(span?.first ?? 0))
    setAttribute(element, 'aria-valuemax', String(span?.last ?? 0))
    setAttribute(element, 'aria-valuenow', String(cursor ?? span?.last ?? 0))
    setAttribute(
      element,
      'aria-valuetext',
      frame ? `Tick ${frame.tick}: ${activityOf(frame.tree.nodes, frame.active)}` : 'Empty',
    )

    const height = this.arrange()
    element.style.height = `${height}px`
    const ctx = resetCanvas(element, element.clientWidth, height)
    if (!span) return
    const xOf = (tick: number): number => (tick - span.first) * this.pixelsPerTick
    ctx.font = `600 11px ${getComputedStyle(element).fontFamily}`
    ctx.textBaseline = 'middle'
    for (const row of this.rows) this.drawRow(ctx, row, xOf)
    ctx.globalAlpha = 1
    ctx.fillStyle = '#ffffff'
    if (cursor !== undefined) ctx.fillRect(Math.min(xOf(cursor + 0.5), element.clientWidth - 1) - 1, 0, 2, height)
  }

  private get pixelsPerTick(): number {
    const { first = 0, last = 0 } = spanOf(this.session.timeline) ?? {}
    return this.element.clientWidth / Math.max(MIN_TICKS, last - first + 1)
  }

  /** Lays out the rows, and returns their total height. */
  private arrange(): number {
    const { timeline, track: selected } = this.session
    const { tracks } = timeline
    let top = 0
    this.rows = tracks
      .filter((track, i) => track === selected || (track.frames.length > 0 && i >= tracks.length - MAX_ROWS))
      .map((track) => {
        const row = { track, top, height: track === selected ? ROW.selected : ROW.other }
        top += row.height + ROW.gap
        return row
      })
    return Math.max(ROW.selected, top - ROW.gap)
  }

  private drawRow(ctx: CanvasRenderingContext2D, { track, top, height }: Row, xOf: (tick: number) => number): void {
    const { frames } = track
    const isSelected = height === ROW.selected
    ctx.globalAlpha = isSelected ? 1 : 0.5
    for (const { tick, end, activity } of bandsOf(frames)) {
      const [left, right] = [xOf(tick), xOf(end)]
      ctx.fillStyle = cssColor(this.session.colors.of(activity))
      ctx.fillRect(left, top, Math.max(1, right - left), height)
      ctx.fillStyle = '#0b1018'
      if (isSelected && ctx.measureText(activity).width + 12 < right - left)
        ctx.fillText(activity, left + 7, top + height / 2 + 0.5)
    }
    if (!isSelected) return
    for (const { tick, events } of frames) {
      const color = events.map(({ kind }) => MARKS[kind]).find(Boolean)
      if (color) drawMark(ctx, xOf(tick), top, color)
    }
  }

  private scrubTo({ offsetX }: PointerEvent): void {
    const span = spanOf(this.session.timeline)
    if (span) this.session.scrub(span.first + Math.floor(offsetX / this.pixelsPerTick))
  }

  private handleKey(event: KeyboardEvent): void {
    const { session } = this
    const now = session.cursor ?? spanOf(session.timeline)?.last ?? 0
    const eventful = (session.track?.frames ?? []).filter(({ events }) => events.length > 0).map(({ tick }) => tick)
    const stepTrack = (offset: number): void => {
      const { tracks } = session.timeline
      session.track = tracks[tracks.indexOf(session.track!) + offset] ?? session.track
    }
    runKeyAction(event, {
      ArrowLeft: () => session.scrub(now - 1),
      ArrowRight: () => session.scrub(now + 1),
      PageUp: () => session.scrub(eventful.findLast((tick) => tick < now) ?? now),
      PageDown: () => session.scrub(eventful.find((tick) => tick > now) ?? now),
      Home: () => session.scrub(-Infinity),
      End: () => session.scrub(Infinity),
      ArrowUp: () => stepTrack(-1),
      ArrowDown: () => stepTrack(1),
    })
  }
}

/** The bands of colour. A band also ends where the agent was not recorded. */
function bandsOf(frames: readonly Frame[]): { tick: number; end: number; activity: string }[] {
  const bands: ReturnType<typeof bandsOf> = []
  for (const { tick, tree, active, events, results } of frames) {
    const last = bands.at(-1)?.end === tick ? bands.at(-1) : undefined
    const mayChange = last ? events.some(({ kind }) => kind === 'branch') : results[0] !== '-'
    const activity = mayChange ? headingOf(activityOf(tree.nodes, active)) : last?.activity
    if (last && activity === last.activity) last.end++
    else if (activity !== undefined) bands.push({ tick, end: tick + 1, activity })
  }
  return bands
}

function drawMark(ctx: CanvasRenderingContext2D, x: number, top: number, color: string): void {
  const mark = new Path2D(`M${x - 4} ${top}h8l-4 6z`)
  ctx.fillStyle = color
  ctx.strokeStyle = '#0b1018'
  ctx.stroke(mark)
  ctx.fill(mark)
}
