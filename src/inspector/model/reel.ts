import type { Shape } from '../../spatial/shapes.js'
import { isSame } from './capture.js'
import type { Frame, TimelineEvent, Track } from './timeline.js'
import { activityOf, formatValue } from './words.js'

/** Of a game's messages, and of its shapes, in one frame. */
const MOST_LOGGED = 200
/** A vector or a fraction must stand still so long before its next change is an event. */
const RESTING_TICKS = 30

/** A frame before its events are known. */
export type Still = Omit<Frame, 'events' | 'shapes'>

/** A track that is being written. It works out what changed between frames, and forgets the oldest. */
export class Reel implements Track {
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
    if (kind !== 'message' || this.events.length < MOST_LOGGED) this.events.push({ kind, text })
  }

  draw(shapes: readonly Shape[]): void {
    this.shapes.push(...shapes.slice(0, MOST_LOGGED - this.shapes.length))
  }

  add(still: Still): void {
    const last = this.frames.at(-1)
    const isSameTree = last?.tree === still.tree
    if (last && !isSameTree) this.note('life', `Now runs the tree ${still.tree.name}`)
    if (!isSameTree || !isSame(last.active, still.active)) this.noteBranch(still)
    if (isSameTree) this.noteKeys(last, still)
    else this.changedAt = []

    const { tick, time, tree, results, active, timers, values, lastAbort, at } = still
    const { events, shapes } = this
    this.frames.push({ tick, time, tree, results, active, timers, values, lastAbort, at, events, shapes })
    this.events = []
    this.shapes = []
    if (this.frames.length > this.capacity) this.frames.shift()
  }

  /** The agent has gone, so its last frame takes the news. */
  end(lastAbort: string | undefined): void {
    const last = this.frames.pop()
    this.note('life', 'Despawned or detached')
    if (!last) return
    this.frames.push({ ...last, lastAbort: lastAbort ?? null, events: [...last.events, ...this.events] })
  }

  private noteBranch({ tree, active, results }: Still): void {
    const activity = activityOf(tree.nodes, active)
    if (activity === this.activity || results[0] === '-') return
    this.activity = activity
    this.note('branch', activity)
  }

  /** A key that keeps changing, as a position does, is listed only when it starts to. */
  private noteKeys(last: Frame, { tree, values, tick }: Still): void {
    for (let i = 0; i < values.length; i++) {
      const key = tree.keys[i]!
      const before = last.values[i]!
      const now = values[i]!
      if (isSame(before, now)) continue
      const isSmooth = key.kind === 'vector' || (typeof now === 'number' && !Number.isInteger(now))
      if (tick - (this.changedAt[i] ?? -Infinity) > (isSmooth ? RESTING_TICKS : 1)) {
        this.note('key', `${key.name}: ${formatValue(key, before)} → ${formatValue(key, now)}`)
      }
      this.changedAt[i] = tick
    }
  }
}
