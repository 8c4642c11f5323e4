import { startedRuns } from '../../compiler/promises.js'
import { ENTITY_LIMIT } from '../../core/arrays.js'
import { messageOf } from '../../core/errors.js'
import { stateOf } from '../../ecs/world-entities.js'
import type { Runtime } from '../../runtime/runtime.js'
import { Checkpoint, Checkpointer } from '../../snapshot/checkpoints/checkpointer.js'
import type { ReplayOptions } from '../api.js'

/** Frames between checkpoints. More take less memory, but a rewind has to play up to twice this many at once. */
const [MIN_INTERVAL, MAX_INTERVAL] = [60, 180]
/** A replay needs two checkpoints of its own: the present, and the place that it has reached. */
const WORKING = 2
/** With one, there would be no past right after each checkpoint. */
const MIN_SEGMENTS = 2
const MEGABYTE = 2 ** 20

/** A checkpoint, and the frames that were played from it. */
export interface Segment {
  /** Undefined once its memory has gone to a later one. */
  checkpoint: Checkpoint | undefined
  readonly time: number
  /** The timeline's tick at the checkpoint. */
  readonly tick: number
  readonly inputs: unknown[]
  /** The timeline's tick before each input. */
  readonly ticks: number[]
  /** And after the last. */
  endTick: number
  /** Something other than input changed the game after its last frame. */
  isInterrupted: boolean
  /** What the game did then, if the later input makes no sense without it. An edit is no gap. */
  gap: string | undefined
}

/** The gap that a change in each of a mark's first numbers stands for. */
const GAPS = [
  'restored a snapshot or a checkpoint',
  'ticked outside inspector.play',
  'added or removed an agent outside inspector.play',
]

/** The game's recent past, as checkpoints and input. */
export class History {
  readonly checkpointer: Checkpointer
  readonly segments: Segment[] = []
  /** Why the past does not go back further, if not for lack of time. */
  limit: string | undefined
  /** False until the game first calls `play`. */
  hasPlayed = false
  private readonly runtime: Runtime
  private readonly frames: number
  private readonly megabytes: number
  private interval = MIN_INTERVAL
  private sinceCheckpoint = Infinity
  /** What the last frame left, to tell whether anything has happened since. */
  private mark: readonly unknown[] = []
  private entities = Number.NaN
  private runs: number | undefined

  /** It keeps at least `frames`, if there is room. */
  constructor(runtime: Runtime, { columns = [], onRewind, megabytes = 100 }: ReplayOptions<never>, frames: number) {
    this.runtime = runtime
    this.checkpointer = new Checkpointer(runtime, { columns, onRewind, takesBlackboard: true })
    this.frames = frames
    this.megabytes = megabytes
    // An id that is removed and added again comes back without its components.
    if (!onRewind && runtime.lifecycle.host.world) runtime.handles.listeners.add(this.onRemoval)
  }

  /** Call it before a frame is played. */
  begin(input: unknown, tick: number): void {
    this.noticeChanges()
    this.hasPlayed = true
    this.runs = this.checkpointer.isAnyActionAsync ? Number.NaN : startedRuns.get(this.runtime.clock)
    if (this.sinceCheckpoint++ >= this.interval || this.segments.at(-1)?.isInterrupted) this.startSegment(tick)
    const segment = this.segments.at(-1)
    segment?.inputs.push(input)
    segment?.ticks.push(tick)
    // If the frame throws, `end` is not reached, and the next one finds that the game has changed.
    this.mark = []
  }

  end(tick: number): void {
    const segment = this.segments.at(-1)
    if (segment) segment.endTick = tick
    this.noticeEntities()
    if (this.runs !== startedRuns.get(this.runtime.clock))
      this.clear('An async action was running, which a replay cannot repeat.')
    this.settle()
  }

  /** For a change to the game that is no input. */
  interrupt(): void {
    const last = this.segments.at(-1)
    if (last) last.isInterrupted = true
  }

  /** Finds what has happened since the last frame: an edit, a hot reload, a restore, or a tick that came without input. */
  noticeChanges(): void {
    this.noticeEntities()
    const mark = this.markNow()
    if (mark.length !== this.mark.length || mark.some((part, i) => part !== this.mark[i])) this.interrupt()
    const last = this.segments.at(-1)
    if (last && this.mark.length > 0) last.gap ??= GAPS.find((_, i) => mark[i] !== this.mark[i])
  }

  /** Call it when the game is back where the last frame left it. */
  settle(): void {
    this.mark = this.markNow()
  }

  /** Forgets all from a frame on, and returns that input as far as the first gap. */
  cut(segment: Segment, frame: number, tick: number): { inputs: unknown[]; gap: string | undefined } {
    const later = this.segments.splice(this.segments.indexOf(segment) + 1)
    const inputs = segment.inputs.splice(frame)
    let { gap } = segment
    for (const next of later) {
      if (gap) break
      inputs.push(...next.inputs)
      gap = next.gap
    }
    segment.ticks.length = this.sinceCheckpoint = frame
    segment.endTick = tick
    segment.isInterrupted = false
    segment.gap = undefined
    return { inputs, gap }
  }

  clear(limit: string): void {
    for (const segment of this.segments.splice(0)) segment.checkpoint = undefined
    this.limit = limit
  }

  dispose(): void {
    this.runtime.handles.listeners.delete(this.onRemoval)
    this.clear('')
  }

  private readonly onRemoval = (): void => {
    this.clear('The game removed a bitecs entity. A replay needs "onRewind" to give it back its components.')
  }

  private startSegment(tick: number): void {
    const { checkpointer, segments } = this
    this.sinceCheckpoint = 1
    try {
      const latest = segments.at(-1)
      const room = this.roomFor(checkpointer.bytes(latest?.checkpoint))
      if (room === 0) return
      const unused = latest?.inputs.length === 0 ? this.dropEmpty() : undefined
      const checkpoint = checkpointer.save(this.dropOldest(room - 1) ?? unused ?? new Checkpoint())
      const { time } = this.runtime.clock
      segments.push({
        checkpoint,
        tick,
        endTick: tick,
        time,
        inputs: [],
        ticks: [],
        isInterrupted: false,
        gap: undefined,
      })
      // The game's objects may have grown since the checkpoint before.
      this.dropOldest(this.roomFor(checkpointer.bytes(checkpoint)))
    } catch (error) {
      // A debugger must not stop the game.
      this.clear(`The game cannot be saved: ${messageOf(error)}.`)
    }
  }

  /** Drops the last segment, which has no frames, so that what followed it now follows the one before. Returns its checkpoint. */
  private dropEmpty(): Checkpoint | undefined {
    const { checkpoint, isInterrupted, gap } = this.segments.pop()!
    const before = this.segments.at(-1)
    if (before) {
      before.isInterrupted ||= isInterrupted
      before.gap ??= gap
    }
    return checkpoint
  }

  /** How many segments fit, with checkpoints of this size. If too few do, it clears the history and returns 0. */
  private roomFor(bytes: number): number {
    const { megabytes } = this
    const size = bytes / MEGABYTE
    const room = Math.floor(megabytes / size) - WORKING
    if (room < MIN_SEGMENTS) {
      const needed = `${Math.ceil(size * (MIN_SEGMENTS + WORKING))} MB`
      this.clear(`This crowd is too large to keep its past: that needs ${needed}, and the limit is ${megabytes} MB.`)
      return 0
    }
    this.interval = Math.min(MAX_INTERVAL, Math.max(MIN_INTERVAL, Math.ceil(this.frames / (room - 1))))
    return room
  }

  /** Keeps at most `count` segments, and none from before the frames that are wanted. Returns a checkpoint to reuse. */
  private dropOldest(count: number): Checkpoint | undefined {
    const { segments, frames, megabytes } = this
    const later = (): number => segments.slice(1).reduce((sum, { inputs }) => sum + inputs.length, 0)
    let spare: Checkpoint | undefined
    while (segments.length > count || later() >= frames) {
      this.limit = later() >= frames ? undefined : `A crowd this large has no more past within ${megabytes} MB.`
      spare = segments[0]!.checkpoint
      segments.shift()!.checkpoint = undefined
    }
    return spare
  }

  /** It changes with every tick and restore, and whenever an agent comes, goes or gets another tree. `GAPS` follows its order. */
  private markNow(): unknown[] {
    const { clock, agents, restores } = this.runtime
    return [
      restores,
      clock.ticks,
      agents.size,
      clock.time,
      ...agents.groups.flatMap(({ rows }) => [rows, rows.appended]),
    ]
  }

  /** To replay an `addEntity` would leave the present with one entity too many. */
  private noticeEntities(): void {
    const index = stateOf(this.runtime.lifecycle.host.world)?.entityIndex
    const entities = index ? index.aliveCount * ENTITY_LIMIT + (index.dense[index.aliveCount] ?? 0) : 0
    if (entities !== this.entities && this.segments.length > 0)
      this.clear('The game added or removed a bitecs entity, which a replay cannot undo. Create them all up front.')
    this.entities = entities
  }
}
