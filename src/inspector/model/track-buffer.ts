import type { Shape } from '../../spatial/shapes.js'
import { isSame } from './capture.js'
import { activityOf, gapIn } from './format.js'
import { KeyChanges } from './key-changes.js'
import type { Frame, TimelineEvent, Track } from './timeline.js'

/** The limit on logged messages, and on shapes, in one frame. */
const MAX_LOGGED = 200

/** An agent's state on one tick: a frame without its events and shapes. */
export type FrameState = Omit<Frame, 'events' | 'shapes'>

/** A track being recorded. It turns changes between frames into events, and drops the oldest frames when full. */
export class TrackBuffer implements Track {
  readonly entity: number
  start: Frame | undefined
  readonly frames: Frame[] = []
  private readonly capacity: number
  private events: TimelineEvent[] = []
  private shapes: Shape[] = []
  private activity: string | undefined
  private keyChanges = new KeyChanges([])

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

  /** Sets `start`, which is no tick and so has no events. */
  begin(frameState: FrameState): Frame {
    this.start = frameOf(frameState, [], [])
    return this.start
  }

  /** `ticksPerTurn` is for a throttled agent. */
  add(frameState: FrameState, ticksPerTurn = 0): void {
    const last = this.frames.at(-1)?.tick === frameState.tick - 1 ? this.frames.at(-1) : undefined
    if (!last) this.activity = undefined
    const isSameTree = last?.tree === frameState.tree
    if (last && !isSameTree) this.note('life', `Now runs the tree ${frameState.tree.name}`)
    if (!isSameTree || this.activity === undefined || !isSame(last.active, frameState.active))
      this.noteBranch(frameState)
    if (isSameTree) this.noteKeys(last, frameState, ticksPerTurn)
    else this.keyChanges = new KeyChanges(frameState.tree.keys)

    this.frames.push(frameOf(frameState, this.events, this.shapes))
    this.events = []
    this.shapes = []
    if (this.frames.length > this.capacity) this.frames.shift()
  }

  /** Adds the frames of a replay that this track lacks. Later frames inherit the replay's last abort and decisions. */
  fill(past: TrackBuffer): void {
    const end = past.frames.at(-1)
    if (!end) return
    const known = new Set(this.frames.map(({ tick }) => tick))
    const later = this.frames.filter(({ tick }) => tick > end.tick).map((frame) => inheriting(frame, end))
    const [next] = later
    const isRepeat = ({ kind, text }: TimelineEvent): boolean => kind === 'branch' && text === past.activity
    if (next) later[0] = { ...next, events: next.events.filter((event) => !isRepeat(event)) }
    else Object.assign(this, { activity: past.activity, keyChanges: past.keyChanges })
    const earlier = [
      ...this.frames.filter(({ tick }) => tick <= end.tick),
      ...past.frames.filter(({ tick }) => !known.has(tick)),
    ]
    const all = [...earlier.sort((a, b) => a.tick - b.tick), ...later].slice(-this.capacity)
    this.frames.length = 0
    for (const frame of all) this.frames.push(frame)
  }

  /** Forgets what came after a tick. */
  cut(tick: number): void {
    this.frames.length = this.frames.findLastIndex((frame) => frame.tick <= tick) + 1
    const last = this.frames.at(-1)
    this.events = []
    this.shapes = []
    this.activity = last && activityOf(last.tree.nodes, last.active)
    this.keyChanges = new KeyChanges(last?.tree.keys ?? [])
  }

  /** Records a despawn. There will be no next frame, so the event is added to the last one. */
  end(lastAbort: string | undefined): void {
    const last = this.frames.pop()
    this.note('life', 'Despawned or detached')
    if (last) this.frames.push({ ...last, lastAbort: lastAbort ?? null, events: [...last.events, ...this.events] })
  }

  private noteBranch(frameState: FrameState): void {
    const activity = activityOf(frameState.tree.nodes, frameState.active)
    if (activity === this.activity || gapIn(frameState)) return
    this.activity = activity
    this.note('branch', activity)
  }

  private noteKeys(last: Frame, now: FrameState, ticksPerTurn: number): void {
    for (const { tick, text } of this.keyChanges.compare(last.values, now.values, now.tick, ticksPerTurn)) {
      const at = tick === now.tick ? -1 : this.frames.findLastIndex((frame) => frame.tick === tick)
      const past = this.frames[at]
      if (past) this.frames[at] = { ...past, events: [...past.events, { kind: 'key', text }] }
      else this.note('key', text)
    }
  }
}

function inheriting(frame: Frame, before: Frame): Frame {
  const hasDecided = frame.tree !== before.tree || frame.lastTransition !== undefined || frame.scores !== undefined
  const { lastTransition, scores } = hasDecided ? frame : before
  const lastAbort = frame.lastAbort ?? before.lastAbort
  return { ...frame, lastAbort, ...(lastTransition && { lastTransition }), ...(scores && { scores }) }
}

/** Fields that are undefined are left out, as they are in a file. */
function frameOf(frameState: FrameState, events: TimelineEvent[], shapes: Shape[]): Frame {
  const { tick, time, tree, results, active, timers, values, lastAbort, at } = frameState
  const { maybeRunning, expressions, lastTransition, scores, height } = frameState
  const frame: { -readonly [K in keyof Frame]: Frame[K] } = {
    tick,
    time,
    tree,
    results,
    active,
    timers,
    values,
    lastAbort,
    at,
    events,
    shapes,
  }
  if (maybeRunning) frame.maybeRunning = maybeRunning
  if (expressions) frame.expressions = expressions
  if (lastTransition) frame.lastTransition = lastTransition
  if (scores) frame.scores = scores
  if (height !== undefined) frame.height = height
  return frame
}
