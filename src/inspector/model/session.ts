import type { Tree } from '../../core/node.js'
import type { AgentTrace } from '../../runtime/trace/agent-trace.js'
import type { InspectorOptions, OverlayName } from '../api.js'
import { Replayer } from '../replay/replayer.js'
import { Breakpoints } from './breakpoints.js'
import { Colors } from './colors.js'
import type { Explanation } from './explanation.js'
import { OverlaySources } from './overlays.js'
import type { TimelineRecorder } from './recorder.js'
import { SystemTimes } from './system-times.js'
import { type Frame, frameAt, spanOf, type Timeline, type Track } from './timeline.js'
import type { FrameState, TrackBuffer } from './track-buffer.js'
import { WatchList } from './watch-list.js'

/** What the user is looking at: which agent, at which tick, with which overlays and breakpoints. */
export class InspectorSession {
  readonly recorder: TimelineRecorder
  readonly playback: Pick<InspectorOptions, 'pause' | 'resume' | 'step' | 'isPaused'>
  /** Present if the game can replay its input. */
  readonly replayer: Replayer | undefined
  readonly sources: OverlaySources
  readonly breakpoints: Breakpoints = new Breakpoints()
  readonly colors: Colors
  readonly times: SystemTimes = new SystemTimes()
  readonly overlays: Set<OverlayName> = new Set()
  readonly watched: WatchList
  track: Track | undefined
  /** The tick that the user has scrubbed to. */
  cursor: number | undefined
  file: { readonly name: string; readonly timeline: Timeline } | undefined
  /** The breakpoint that was hit, and on which tick. */
  hit: { readonly node: number; readonly tick: number } | undefined
  explanation: Explanation | undefined
  isProfiling = false
  private isClosed = false
  private lastRewind: number | undefined
  private wasPaused = false

  constructor(recorder: TimelineRecorder, options: InspectorOptions) {
    this.colors = new Colors(options.colorOf)
    this.sources = new OverlaySources(recorder, options.overlays ?? {})
    this.recorder = recorder
    this.playback = options
    this.watched = new WatchList(recorder)
    this.replayer = options.replay && new Replayer(recorder, options.replay)
    recorder.onFrame = (buffer, trace) => this.observe(buffer, trace)
  }

  get timeline(): Timeline {
    return this.file?.timeline ?? this.recorder.timeline
  }

  /** The selected agent, unless it has despawned or its track comes from a file. */
  get entity(): number | undefined {
    const { track } = this
    return track && !this.isClosed && this.recorder.isLive(track) ? track.entity : undefined
  }

  /** The selected agent's tree, or else any that is running. */
  get tree(): Tree<never> | undefined {
    const { agents } = this.recorder.runtime
    return (agents.groupOf(this.entity ?? -1) ?? agents.groups[0])?.tree
  }

  get isLive(): boolean {
    return this.cursor === undefined && this.entity !== undefined
  }

  get isPaused(): boolean {
    return this.playback.isPaused?.() ?? this.wasPaused
  }

  /** The recorded frame at the cursor, or the latest. */
  get frame(): Frame | undefined {
    return this.track && frameAt(this.track, this.cursor ?? Infinity)
  }

  /** A live agent is read afresh, so that an edit shows while the game is paused. */
  get frameState(): FrameState | undefined {
    return this.isLive ? this.recorder.frameStateOf(this.entity!) : this.frame
  }

  select(entity: number): void {
    const buffer = this.watched.pick(entity)
    this.track = buffer
    this.isClosed = false
    this.file = this.cursor = this.hit = this.explanation = undefined
    this.replayer?.trace(buffer)
  }

  /** Moves the selection by `offset` through the agents, in order of id. */
  selectNext(offset: number): void {
    const entities = this.recorder.runtime.agents.entities().sort((a, b) => a - b)
    const at = entities.indexOf(this.entity ?? -1)
    if (entities.length > 0) this.select(entities.at(at < 0 ? 0 : (at + offset) % entities.length)!)
  }

  /** Stops all the work that only the open panel needs. What has been recorded stays. */
  close(): void {
    if (!this.isClosed) this.watched.suspend()
    this.isClosed = true
    this.hit = this.explanation = undefined
    if (!this.file) this.cursor = undefined
    this.setProfiling(false)
  }

  /** Goes on recording the agents that the panel had. False if it has nothing to show. */
  reopen(): boolean {
    const { recorder } = this
    this.watched.resume()
    this.isClosed = false
    if (this.entity !== undefined) this.replayer?.trace(recorder.bufferOf(this.entity)!)
    return this.entity !== undefined || this.timeline.tracks.some((track) => track === this.track)
  }

  /** Where Rewind leads: to the cursor, or else to where it last led, to play that moment again. */
  get rewindTick(): number | undefined {
    const tick = this.file ? undefined : (this.cursor ?? this.lastRewind)
    return tick !== undefined && this.replayer?.canRewindTo(tick) ? tick : undefined
  }

  rewind(): void {
    const { recorder, rewindTick: tick } = this
    if (tick === undefined) return
    this.setPaused(true)
    this.watched.acrossRewind(tick, () => this.replayer!.rewindTo(tick))
    this.lastRewind = tick
    this.cursor = this.hit = this.explanation = undefined
    for (const track of recorder.timeline.tracks) {
      const trace = recorder.isLive(track) && recorder.tracer.traceOf(track.entity)
      if (trace) trace.lastAbort = track.frames.at(-1)?.lastAbort ?? undefined
    }
  }

  scrub(tick: number): void {
    const span = spanOf(this.timeline)
    if (!span) return
    this.cursor = Math.max(span.first, Math.min(span.last, Math.round(tick)))
    // Pause, or new frames would push the ones under the cursor out of the buffer.
    if (!this.file) this.setPaused(true)
  }

  showFile(name: string, timeline: Timeline): void {
    this.file = { name, timeline }
    this.track = timeline.tracks[0]
    this.cursor = this.hit = this.explanation = undefined
  }

  goLive(): void {
    if (this.file) this.track = this.watched.latest
    this.file = this.cursor = undefined
  }

  setPaused(isPaused: boolean): void {
    if (!isPaused) this.goLive()
    if (isPaused === this.isPaused || !this.playback.pause) return
    this.wasPaused = isPaused
    if (isPaused) this.playback.pause()
    else this.playback.resume?.()
  }

  /** Runs one tick; or in a file, moves on a frame, and from its end to its start. */
  step(): void {
    if (this.file) {
      const next = this.track?.frames.find(({ tick }) => tick > (this.cursor ?? Infinity))
      this.scrub((next ?? this.track?.frames[0])?.tick ?? 0)
      return
    }
    this.setPaused(true)
    this.goLive()
    this.playback.step?.()
  }

  setProfiling(isOn: boolean): void {
    this.isProfiling = isOn
    this.updateCounting()
  }

  setOverlay(name: OverlayName, isOn: boolean): void {
    if (isOn && this.sources.has(name)) this.overlays.add(name)
    else this.overlays.delete(name)
    this.updateCounting()
  }

  private updateCounting(): void {
    this.recorder.tracer.setCounting(this.isProfiling || this.overlays.has('behavior'))
  }

  private observe(buffer: TrackBuffer, trace: AgentTrace): void {
    const { recorder } = this
    for (const name of this.overlays) buffer.draw(this.sources.agentShapes(name, buffer.entity))
    const { pause, isPaused } = this.playback
    if (this.replayer?.isReplaying || buffer !== this.track || this.isClosed) return
    // The game has been told to play by something other than the inspector.
    if (pause && isPaused?.() === false) this.cursor = undefined
    if (!pause && this.cursor !== undefined) return
    const { info } = recorder.captureTree(trace.tree)
    const entry = trace.events.find(({ type, node }) => type === 'enter' && this.breakpoints.has(info, node))
    this.hit = entry && { node: entry.node, tick: recorder.tick }
    if (!this.hit) return
    // A game that cannot be paused runs on, while the view stays at this tick.
    this.cursor = pause ? undefined : this.hit.tick
    // Without `isPaused`, the game may have been resumed unseen.
    this.wasPaused = false
    this.setPaused(true)
  }
}
