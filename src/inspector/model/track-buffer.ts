import type { Shape } from '../../spatial/shapes.js'
import { isSame } from './capture.js'
import { activityOf, formatValue } from './format.js'
import type { Frame, TimelineEvent, Track } from './timeline.js'

/** The limit on logged messages, and on shapes, in one frame. */
const MAX_LOGGED = 200
/** A vector or a fraction must be unchanged for this many ticks before its next change is listed as an event. */
const QUIET_TICKS = 30

/** An agent's state on one tick: a frame without its events and shapes. */
export type FrameState = Omit<Frame, 'events' | 'shapes'>

/** A track being recorded. It turns changes between frames into events, and drops the oldest frames when full. */
export class TrackBuffer implements Track {
  readonly entity: number
  readonly frames: Frame[] = []
  private readonly capacity: number
  private events: TimelineEvent[] = []
  private shapes: Shape[] = []
  private activity: string | undefined
  /** By key: the last tick that changed it. */
  private changedAt: number[] = []

  constructor(entity: number, capacity: number) {
    this.entity = entity
    this.capacity = capacity
  }

  note(kind: TimelineEvent['kind'], text: string): void {
    if (kind !== 'message' || this.events.length < MAX_LOGGED) this.events.push({ kind, text })
  }

  draw(shapes: readonly Shape[]): void {
    this.shapes.push(...shapes.slice(0, MAX_LOGGED - this.shapes.length))
  }

  add(frameState: FrameState): void {
    const last = this.frames.at(-1)
    const isSameTree = last?.tree === frameState.tree
    if (last && !isSameTree) this.note('life', `Now runs the tree ${frameState.tree.name}`)
    if (!isSameTree || !isSame(last.active, frameState.active)) this.noteBranch(frameState)
    if (isSameTree) this.noteKeys(last, frameState)
    else this.changedAt = []

    const { tick, time, tree, results, active, timers, values, expressions, lastAbort, at, height } = frameState
    const { events, shapes } = this
    let frame: Frame = { tick, time, tree, results, active, timers, values, lastAbort, at, events, shapes }
    if (expressions) frame = { ...frame, expressions }
    this.frames.push(height === undefined ? frame : { ...frame, height })
    this.events = []
    this.shapes = []
    if (this.frames.length > this.capacity) this.frames.shift()
  }

  /** Records a despawn. There will be no next frame, so the event is added to the last one. */
  end(lastAbort: string | undefined): void {
    const last = this.frames.pop()
    this.note('life', 'Despawned or detached')
    if (!last) return
    this.frames.push({ ...last, lastAbort: lastAbort ?? null, events: [...last.events, ...this.events] })
  }

  private noteBranch({ tree, active, results }: FrameState): void {
    const activity = activityOf(tree.nodes, active)
    if (activity === this.activity || results[0] === '-') return
    this.activity = activity
    this.note('branch', activity)
  }

  /** A key that keeps changing, as a position does, is listed only when it starts to. */
  private noteKeys(last: Frame, { tree, values, tick }: FrameState): void {
    for (let i = 0; i < values.length; i++) {
      const key = tree.keys[i]!
      const before = last.values[i]!
      const now = values[i]!
      if (isSame(before, now)) continue
      const isSmooth = key.kind === 'vector' || (typeof now === 'number' && !Number.isInteger(now))
      if (tick - (this.changedAt[i] ?? -Infinity) > (isSmooth ? QUIET_TICKS : 1)) {
        this.note('key', `${key.name}: ${formatValue(key, before)} → ${formatValue(key, now)}`)
      }
      this.changedAt[i] = tick
    }
  }
}
