import type { AgentTrace } from '../../runtime/trace/agent-trace.js'
import type { Checkpoint, Checkpointer } from '../../snapshot/checkpoints/checkpointer.js'
import type { TimelineRecorder } from '../model/recorder.js'
import type { TrackBuffer } from '../model/track-buffer.js'
import type { Segment } from './history.js'

/** Some frames of a segment. */
export interface Stretch {
  readonly segment: Segment
  readonly frames: number
  /** Of the state that the game had after them. Undefined if something other than input had changed that. */
  readonly hash: number | undefined
}

/** Traces one agent through frames that have been played already, a few at a time. */
export class PastTrace {
  /** The live track that it is for. */
  readonly track: TrackBuffer
  /** Undefined until the next stretch's checkpoint has been loaded. */
  recorder: TimelineRecorder | undefined
  /** Whether a replay has ended in another state than the game did. Its frames are dropped. */
  hasDiverged = false
  private readonly live: TimelineRecorder
  private readonly checkpointer: Checkpointer
  /** Holds the place that it has reached, between slices. */
  private readonly place: Checkpoint
  private readonly stretches: Stretch[]
  private readonly total: number
  private played = 0
  private frame = 0
  private tick = 0
  /** Whether the next stretch has to start from its own checkpoint. */
  private wasInterrupted = false

  constructor(
    track: TrackBuffer,
    live: TimelineRecorder,
    checkpointer: Checkpointer,
    place: Checkpoint,
    stretches: Stretch[],
  ) {
    this.track = track
    this.live = live
    this.checkpointer = checkpointer
    this.place = place
    this.stretches = stretches
    this.total = stretches.reduce((sum, { frames }) => sum + frames, 0)
  }

  get isDone(): boolean {
    return this.stretches.length === 0
  }

  /** From 0 to 1. */
  get progress(): number {
    return this.played / this.total
  }

  /** Where the next slice starts. Undefined if that checkpoint has been dropped meanwhile. */
  get start(): Checkpoint | undefined {
    return this.isContinued ? this.place : this.stretches[0]!.segment.checkpoint
  }

  /** What it has found, once it is done. */
  get result(): { readonly track: TrackBuffer; readonly trace: AgentTrace } | undefined {
    const { entity } = this.track
    const track = this.recorder?.bufferOf(entity)
    return track && { track, trace: this.recorder!.tracer.traceOf(entity)! }
  }

  /** Plays at least one frame. The caller has saved the present, and loads it afterwards. */
  advance(update: (input: unknown) => void, milliseconds: number): void {
    if (this.isContinued) this.load(this.place)
    else if (!this.enter(this.stretches[0]!.segment)) return void this.stretches.shift()
    const deadline = performance.now() + milliseconds
    do this.playFrame(update)
    while (!this.isDone && this.isContinued && performance.now() < deadline)
    if (!this.isDone && this.isContinued) this.checkpointer.save(this.place)
    this.tick = this.recorder?.tick ?? 0
  }

  /** Whether the next frame follows on from the last one played. */
  private get isContinued(): boolean {
    return this.frame > 0 || (this.recorder !== undefined && !this.wasInterrupted)
  }

  private playFrame(update: (input: unknown) => void): void {
    const { segment, frames, hash } = this.stretches[0]!
    const { runtime } = this.live
    const { entity } = this.track
    // An agent that had this id before is watched too, but its track ends with it.
    if (runtime.agents.groupOf(entity)) this.recorder!.watch(entity)
    update(segment.inputs[this.frame++])
    this.played++
    if (this.frame < frames) return
    this.frame = 0
    this.stretches.shift()
    this.wasInterrupted = hash === undefined
    if (hash === undefined || this.checkpointer.hash(this.checkpointer.save(this.place)) === hash) return
    this.hasDiverged = true
    this.recorder = undefined
  }

  /** False if the checkpoint has been dropped meanwhile. */
  private enter({ checkpoint, tick }: Segment): boolean {
    const { scheduler } = this.live.runtime
    if (!checkpoint) {
      this.recorder = undefined
      return false
    }
    this.tick = tick
    this.load(checkpoint)
    if (this.recorder && scheduler.tracer) {
      // This is no rewind to the player, so it gets no event.
      this.recorder.tracer.onRewind = undefined
      scheduler.tracer.rewound()
    }
    this.recorder ??= this.live.fork()
    this.recorder.onFrame = this.live.onFrame
    this.recorder.tick = tick
    return true
  }

  private load(checkpoint: Checkpoint): void {
    const { checkpointer, recorder } = this
    const { scheduler } = this.live.runtime
    scheduler.tracer = undefined
    checkpointer.load(checkpoint, true)
    if (!recorder) return
    recorder.tick = this.tick
    if (recorder.isWatched(this.track.entity)) scheduler.tracer = recorder.tracer
  }
}
