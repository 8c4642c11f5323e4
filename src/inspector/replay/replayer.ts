import { messageOf } from '../../core/errors.js'
import type { Group } from '../../runtime/group.js'
import { Checkpoint } from '../../snapshot/checkpoints/checkpointer.js'
import type { ReplayOptions } from '../api.js'
import type { TimelineRecorder } from '../model/recorder.js'
import type { TrackBuffer } from '../model/track-buffer.js'
import { History, type Segment } from './history.js'
import { PastTrace, type Stretch } from './past-trace.js'

const DIVERGED =
  'A replay did not repeat the game, so that part of the past is left out. Some state is missing from "columns", or some input from "play".'

/** Plays the game's frames, keeps their input, and plays them again: to trace an agent's past, or after a rewind. */
export class Replayer {
  readonly history: History
  /** The input that followed the tick which the game was rewound to. It is played in place of the player's. */
  future: unknown[] = []
  job: PastTrace | undefined
  /** Why the last agent's past could not be traced in full. */
  fault: string | undefined
  /** Whether the frames being played have been played before. */
  isReplaying = false
  private readonly recorder: TimelineRecorder
  private readonly options: ReplayOptions<unknown>
  private present = new Checkpoint()
  private place = new Checkpoint()

  constructor(recorder: TimelineRecorder, options: ReplayOptions<unknown>) {
    this.recorder = recorder
    this.options = options
    this.history = new History(recorder.runtime, options, recorder.capacity)
  }

  play(given: unknown): void {
    const input = this.future.length > 0 ? this.future.shift() : given
    this.history.begin(input, this.recorder.tick)
    this.options.step(input, false)
    this.history.end()
  }

  /** Starts to fill in the last few seconds of a live track, unless it has them. */
  trace(track: TrackBuffer): void {
    const { history, recorder } = this
    this.job = this.fault = undefined
    history.noticeChanges()
    const since = recorder.runtime.clock.time - (this.options.seconds ?? 10)
    const recent = history.segments.slice(
      Math.max(
        0,
        history.segments.findLastIndex(({ time }) => time <= since),
      ),
    )
    const known = new Set(track.frames.map(({ tick }) => tick))
    const first = recent.findIndex(({ ticks }) => ticks.some((tick) => tick < recorder.tick && !known.has(tick + 1)))
    if (first < 0) return
    this.attempt(() => {
      const stretches = recent.slice(first).map((segment, i, all) => this.stretchOf(segment, all[i + 1]))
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
    const isWanted = this.job && recorder.bufferOf(this.job.track.entity) === this.job.track
    if (!isWanted || history.segments.length === 0) this.job = undefined
    const { job } = this
    if (!job) return
    const deadline = performance.now() + milliseconds
    this.attempt(() => {
      this.leavePresent(true, () => job.advance((input) => this.options.step(input, true), deadline))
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
    const groups = [...runtime.agents.groups]
    this.job = this.fault = undefined
    this.leavePresent(false, () => {
      history.checkpointer.load(segment.checkpoint!)
      recorder.tick = segment.tick
      for (const input of segment.inputs.slice(0, frames)) this.options.step(input, true)
    })
    this.future = [...history.cut(segment, frames), ...this.future]
    runtime.scheduler.tracer?.rewound()
    for (const track of recorder.timeline.tracks) track.cut(recorder.tick)
    this.keepEdits(groups)
  }

  /** Frees the memory. */
  dispose(): void {
    this.history.clear('The inspector has been disposed of.')
    this.job = undefined
    this.future = []
    this.present = this.place = new Checkpoint()
  }

  private segmentAt(tick: number): Segment | undefined {
    return this.history.segments.findLast((segment) => segment.tick <= tick)
  }

  private stretchOf(segment: Segment, next: Segment | undefined): Stretch {
    const { checkpointer } = this.history
    const end = segment.isInterrupted ? undefined : (next?.checkpoint ?? checkpointer.save(this.present))
    return { segment, frames: segment.inputs.length, hash: end && checkpointer.hash(end) }
  }

  private finish({ track, result, hasDiverged }: PastTrace): void {
    const { tracer, tick } = this.recorder
    this.job = undefined
    if (hasDiverged) this.fault = DIVERGED
    if (!result) return
    track.fill(result.frames)
    const live = tracer.traceOf(track.entity)!
    live.lastAbort ??= result.trace.lastAbort
    if (live.tree !== result.trace.tree) return
    const endsNow = result.frames.frames.at(-1)?.tick === tick && !this.history.segments.at(-1)!.isInterrupted
    if (endsNow) tracer.adopt(track.entity, result.trace)
    else live.decisions.inherit(result.trace.decisions)
  }

  /** Runs `work` unseen by the inspector and by `onError`. If it throws, the present comes back in any case. */
  private leavePresent(comesBack: boolean, work: () => void): void {
    const { recorder } = this
    const { checkpointer } = this.history
    const { scheduler, lifecycle } = recorder.runtime
    const [{ tick }, { tracer }, { onError }] = [recorder, scheduler, lifecycle]
    let stays = false
    checkpointer.save(this.present)
    this.isReplaying = true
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
        this.isReplaying = false
        this.history.settle()
      }
    }
  }

  /** Moves the agents of each tree that had none left to the one tree that has its name. */
  private keepEdits(present: readonly Group[]): void {
    const { runtime } = this.recorder
    for (const old of runtime.agents.groups.filter((group) => !present.includes(group))) {
      const [next, other] = present.filter(({ tree }) => tree.name === old.tree.name)
      if (!next || other || next.id !== 0) continue
      runtime.remember(next)
      runtime.lifecycle.change(() => runtime.lifecycle.swapAll(old, next))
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
