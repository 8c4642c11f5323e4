import { messageOf, PicketError } from '../../core/errors.js'
import { Checkpoint } from '../../snapshot/checkpoints/checkpointer.js'
import type { ReplayOptions } from '../api.js'
import type { TimelineRecorder } from '../model/recorder.js'
import type { TrackBuffer } from '../model/track-buffer.js'
import { History, type Segment } from './history.js'
import { PastTrace } from './past-trace.js'
import { TreeEdits } from './tree-edits.js'

const DIVERGED = 'a replay did not repeat the game. Some state is missing from "columns", or some input from "play"'
/** For how many frames the reason stays, once the recorded input has stopped at a gap. */
const GAP_FRAMES = 600

/** Plays the game's frames, keeps their input, and plays them again: to trace an agent's past, or after a rewind. */
export class Replayer {
  readonly history: History
  /** The input that followed the tick which the game was rewound to. It is played in place of the player's. */
  future: unknown[] = []
  /** What the game did between two frames, if that is why `future` ends, or has just ended. */
  gap: string | undefined
  job: PastTrace | undefined
  /** Why the last agent's past could not be traced in full. */
  fault: string | undefined
  private readonly recorder: TimelineRecorder
  private readonly options: ReplayOptions<unknown>
  private readonly edits = new TreeEdits()
  private isInFrame = false
  private framesSinceGap = 0
  private present = new Checkpoint()
  private place = new Checkpoint()

  constructor(recorder: TimelineRecorder, options: ReplayOptions<unknown>) {
    this.recorder = recorder
    this.options = options
    this.history = new History(recorder.runtime, options, recorder.capacity)
    recorder.runtime.onReplace = (tree, next) => {
      // What a frame replaces is the game's own doing, and happens again when that frame does.
      if (!this.isInFrame && !this.isReplaying) this.edits.add(tree, next)
    }
  }

  /** Whether the frames being played have been played before. */
  get isReplaying(): boolean {
    return this.recorder.runtime.isReplaying === true
  }

  play(given: unknown): void {
    if (this.future.length > 0) this.stopAtNewGap()
    if (this.future.length === 0 && this.gap && ++this.framesSinceGap > GAP_FRAMES) this.gap = undefined
    const input = this.future.length > 0 ? this.future.shift() : given
    this.history.begin(input, this.recorder.tick)
    this.isInFrame = true
    try {
      this.options.update(input, false)
    } finally {
      this.isInFrame = false
    }
    this.history.end(this.recorder.tick)
  }

  /** Drops the recorded input, so that the player's counts again. */
  takeOver(): void {
    this.future = []
    this.gap = undefined
  }

  /** Starts to fill in the last few seconds of a live track, unless it has them. */
  trace(track: TrackBuffer): void {
    const { history, recorder } = this
    this.job = this.fault = undefined
    history.noticeChanges()
    const since = recorder.runtime.clock.time - (this.options.seconds ?? 10)
    const oldest = history.segments.findLastIndex(({ time }) => time <= since)
    const recent = history.segments.slice(Math.max(0, oldest))
    const known = new Set(track.frames.map(({ tick }) => tick))
    const first = recent.findIndex(({ ticks }) => ticks.some((tick) => tick < recorder.tick && !known.has(tick + 1)))
    if (first < 0) return
    this.attempt(() => {
      if (!recent.at(-1)!.isInterrupted) history.checkpointer.save(this.present)
      const stretches = recent
        .slice(first)
        .map((segment) => ({ segment, frames: segment.inputs.length, hash: this.hashAfter(segment) }))
      this.job = new PastTrace(
        track,
        recorder,
        history.checkpointer,
        this.place,
        stretches.filter(({ frames }) => frames > 0),
      )
    })
  }

  /** Goes on with the trace for about so many milliseconds, and leaves the present as it was. */
  advance(milliseconds: number): void {
    const { history, recorder } = this
    if (this.job) history.noticeChanges()
    const isWanted = this.job && recorder.isLive(this.job.track)
    if (!isWanted || history.segments.length === 0) this.job = undefined
    const { job } = this
    if (!job) return
    this.attempt(() => {
      this.leavePresent(job.start, true, () => job.advance((input) => this.options.update(input, true), milliseconds))
      if (job.isDone) this.finish(job)
    })
  }

  canRewindTo(tick: number): boolean {
    return tick < this.recorder.tick && this.segmentAt(tick) !== undefined
  }

  /** Puts the game back to the end of a tick. Trees that have been edited since stay edited. */
  rewindTo(tick: number): void {
    const { history, recorder } = this
    const { runtime } = recorder
    history.noticeChanges()
    const segment = this.segmentAt(tick)
    if (!segment) return
    const later = segment.ticks.findIndex((before) => before >= tick)
    const frames = later < 0 ? segment.inputs.length : later
    const { checkpointer } = history
    this.job = this.fault = undefined
    this.leavePresent(segment.checkpoint, false, () => {
      const hash = this.hashAfter(segment)
      if (hash !== undefined) {
        // Only the segment's end shows whether a replay is true. To save the target on the way would take a third checkpoint.
        this.replay(segment, segment.inputs.length)
        if (checkpointer.hash(checkpointer.save(this.place)) !== hash) throw new PicketError(DIVERGED)
      }
      if (hash === undefined || frames < segment.inputs.length) this.replay(segment, frames)
    })
    const { inputs, gap } = history.cut(segment, frames, recorder.tick)
    this.gap = gap ?? (this.future.length > 0 || this.framesSinceGap === 0 ? this.gap : undefined)
    this.future = gap ? inputs : [...inputs, ...this.future]
    this.framesSinceGap = 0
    runtime.scheduler.tracer?.rewound()
    for (const track of recorder.timeline.tracks) track.cut(recorder.tick)
    this.edits.apply(runtime)
  }

  /** Frees the memory. */
  dispose(): void {
    this.history.dispose()
    this.recorder.runtime.onReplace = undefined
    this.job = undefined
    this.takeOver()
    this.present = this.place = new Checkpoint()
  }

  /** The recorded input does not fit a game that has, say, loaded a save while that input was playing. */
  private stopAtNewGap(): void {
    this.history.noticeChanges()
    const gap = this.history.segments.at(-1)?.gap
    if (!gap) return
    this.future = []
    this.gap = gap
  }

  private segmentAt(tick: number): Segment | undefined {
    return this.history.segments.findLast((segment) => segment.tick <= tick && tick <= segment.endTick)
  }

  /** Loads a segment's checkpoint, and plays its first frames. */
  private replay({ checkpoint, tick, inputs }: Segment, frames: number): void {
    this.history.checkpointer.load(checkpoint!, true)
    this.recorder.tick = tick
    for (const input of inputs.slice(0, frames)) this.options.update(input, true)
  }

  /** The hash that a replay of a whole segment must end with, if that is known. For the last, save the present first. */
  private hashAfter(segment: Segment): number | undefined {
    const { checkpointer, segments } = this.history
    if (segment.isInterrupted) return undefined
    return checkpointer.hash(segments[segments.indexOf(segment) + 1]?.checkpoint ?? this.present)
  }

  private finish({ track, result, hasDiverged }: PastTrace): void {
    const { tracer, tick } = this.recorder
    this.job = undefined
    if (hasDiverged) this.fault = `Some of its past is left out, since ${DIVERGED}.`
    if (!result) return
    track.fill(result.track)
    const live = tracer.traceOf(track.entity)!
    live.lastAbort ??= result.trace.lastAbort
    if (live.tree !== result.trace.tree) return
    const endsNow = result.track.frames.at(-1)?.tick === tick && !this.history.segments.at(-1)!.isInterrupted
    if (endsNow) tracer.adopt(track.entity, result.trace)
    else live.decisions.inherit(result.trace.decisions)
  }

  /** Runs `work` unseen by the inspector and by `onError`. The present returns if `comesBack` is true or `work` throws. */
  private leavePresent(start: Checkpoint | undefined, comesBack: boolean, work: () => void): void {
    const { recorder } = this
    const { checkpointer } = this.history
    const { scheduler, lifecycle } = recorder.runtime
    const [{ tick }, { tracer }, { onError }] = [recorder, scheduler, lifecycle]
    let stays = false
    const { objects } = checkpointer.save(this.present)
    // A key may have held an object of the game's that none holds now.
    if (start) objects.cover(start.objects)
    recorder.runtime.isReplaying = true
    scheduler.tracer = undefined
    lifecycle.onError = () => {}
    try {
      work()
      stays = !comesBack
    } finally {
      scheduler.tracer = undefined
      try {
        if (!stays) checkpointer.load(this.present)
      } finally {
        if (!stays) recorder.tick = tick
        scheduler.tracer = tracer
        lifecycle.onError = onError
        recorder.runtime.isReplaying = false
        this.history.settle()
      }
    }
  }

  private attempt(work: () => void): void {
    try {
      work()
    } catch (error) {
      this.job = undefined
      this.fault = `Its past could not be replayed: ${messageOf(error)}.`
    }
  }
}
