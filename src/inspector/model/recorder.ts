import { checkOptions, PicketError } from '../../core/errors.js'
import type { Tree } from '../../core/node.js'
import { checkedNumber } from '../../core/settings.js'
import { checked, STRING } from '../../core/validate.js'
import type { AnyBehaviorSystem } from '../../runtime/api.js'
import { type Runtime, runtimeOf } from '../../runtime/runtime.js'
import { SCHEDULE_FIELDS } from '../../runtime/schedule.js'
import type { AgentTrace } from '../../runtime/trace/agent-trace.js'
import { Tracer } from '../../runtime/trace/tracer.js'
import { Axes, type Up } from '../../spatial/axes.js'
import type { Columns } from '../../spatial/plane.js'
import type { Shape } from '../../spatial/shapes.js'
import { type CapturedTree, captureTree, readKeys, storableScores } from './capture.js'
import { type Locate, locator } from './locate.js'
import type { Frame, Timeline, Track } from './timeline.js'
import { SHAPE_LIST } from './timeline-rules.js'
import { type FrameState, TrackBuffer } from './track-buffer.js'

/** What `createRecorder` takes. */
export interface RecorderOptions {
  /** Where agents are. Default: the blackboard's key `position`, if it has one. */
  readonly position?: Columns
  /** For a 3D game: the axis that points up. Frames then have a `height`. */
  readonly up?: Up
  /** How many ticks of each agent are kept. Default 1,800. */
  readonly ticks?: number
}

export interface NodeCount {
  readonly label: string
  /** How many agents are in the node now. */
  readonly agents: number
  /** Whether any agent has ticked it since counting began. */
  readonly isReached: boolean
}

/** Keeps the recent past of chosen agents. It needs no DOM, and changes no state. */
export interface Recorder {
  /** The live recording, which later ticks change. */
  readonly timeline: Timeline
  /**
   * Starts a track for an agent, whose frames begin with the next tick. Returns the track's `start`: the agent's running
   * path, keys and position as they were when watching began.
   */
  watch(entity: number): Frame
  unwatch(entity: number): void
  isWatched(entity: number): boolean
  /** Adds a message, shapes or both to the agent's next frame. For an agent that is not watched it does nothing. */
  log(entity: number, message: string | undefined, shapes?: readonly Shape[]): void
  /** Counts how many agents are in each node, for `countsOf`. It slows every agent down. */
  setCounting(isOn: boolean): void
  /** For each node in pre-order. Undefined unless counting is on and the tree has had agents since. */
  countsOf(tree: Tree<never>): NodeCount[] | undefined
  dispose(): void
}

/** How many tracks are kept of agents that have despawned or are no longer watched. */
const MAX_ENDED_TRACKS = 4

/** Records agents as the inspector does, but with no page: for a server, a test or a bug report. */
export function createRecorder(behavior: AnyBehaviorSystem, options: RecorderOptions = {}): Recorder {
  checkOptions('createRecorder', options, ['position', 'up', 'ticks'])
  return new TimelineRecorder(behavior, options)
}

export class TimelineRecorder implements Recorder {
  readonly runtime: Runtime
  readonly tracer: Tracer
  readonly axes: Axes
  readonly locate: Locate
  readonly timeline: { tracks: TrackBuffer[] } = { tracks: [] }
  /** Called just before an agent's frame is added to its track. */
  onFrame: ((buffer: TrackBuffer, trace: AgentTrace) => void) | undefined
  /** The engine's ticks that the timeline does not count, since they were replayed or undone. */
  private skippedTicks = 0
  private readonly behavior: AnyBehaviorSystem
  private readonly options: RecorderOptions
  readonly capacity: number
  private readonly live = new Map<number, TrackBuffer>()
  private capturedTrees = new WeakMap<Tree<never>, CapturedTree>()
  private isDisposed = false

  constructor(behavior: AnyBehaviorSystem, options: RecorderOptions) {
    const { position, up, ticks = 1800 } = options
    this.behavior = behavior
    this.options = options
    this.runtime = runtimeOf('createRecorder', behavior)
    this.capacity = checkedNumber('ticks', ticks, { integer: true, min: 1 })
    this.axes = new Axes(up)
    this.locate = locator(this.runtime, position, up)
    this.tracer = new Tracer(this.runtime)
    this.tracer.onTick = () => this.record()
    this.tracer.onRewind = () => {
      for (const buffer of this.live.values()) buffer.note('life', 'The game rewound')
    }
    this.tracer.onLeave = (entity, { lastAbort }) => {
      this.live.get(entity)!.end(lastAbort)
      this.endTrack(entity)
    }
  }

  get tick(): number {
    return this.runtime.clock.ticks - this.skippedTicks
  }

  set tick(tick: number) {
    this.skippedTicks = this.runtime.clock.ticks - tick
  }

  /** A recorder with no tracks, whose frames can join this one's. */
  fork(): TimelineRecorder {
    const fork = new TimelineRecorder(this.behavior, this.options)
    fork.capturedTrees = this.capturedTrees
    return fork
  }

  isLive(track: Track): boolean {
    return this.live.get(track.entity) === track
  }

  /** Goes on with a track that has ended, if its entity is an agent. */
  resume(buffer: TrackBuffer): void {
    const { entity } = buffer
    if (this.live.has(entity) || !this.runtime.agents.groupOf(entity)) return
    this.tracer.watch(entity)
    this.live.set(entity, buffer)
    if (!this.timeline.tracks.includes(buffer)) this.timeline.tracks.push(buffer)
  }

  watch(entity: number): Frame {
    this.assertUsable()
    this.tracer.watch(entity)
    if (this.live.has(entity)) return this.live.get(entity)!.start!
    const buffer = new TrackBuffer(entity, this.capacity)
    this.live.set(entity, buffer)
    this.timeline.tracks.push(buffer)
    return buffer.begin(this.frameStateOf(entity))
  }

  unwatch(entity: number): void {
    this.tracer.unwatch(entity)
    this.endTrack(entity)
  }

  isWatched(entity: number): boolean {
    return this.live.has(entity)
  }

  bufferOf(entity: number): TrackBuffer | undefined {
    return this.live.get(entity)
  }

  log(entity: number, message: string | undefined, shapes?: readonly Shape[]): void {
    const buffer = this.live.get(entity)
    if (!buffer) return
    const copies = shapes === undefined ? [] : checked(SHAPE_LIST, shapes, 'shapes')
    if (message !== undefined) buffer.note('message', checked(STRING, message, 'message'))
    buffer.draw(copies)
  }

  setCounting(isOn: boolean): void {
    this.assertUsable()
    this.tracer.setCounting(isOn)
  }

  countsOf(tree: Tree<never>): NodeCount[] | undefined {
    const counts = this.tracer.countsOf(tree)
    if (!counts) return undefined
    const { nodes } = this.captureTree(tree).info
    // A consideration is scored but never ticked, so it counts as reached when its state is.
    const isReached = (id: number): boolean =>
      nodes[id]!.kind === 'consideration' ? isReached(nodes[id]!.parent) : counts.reached[id] === 1
    return nodes.map(({ label }, id) => ({ label, agents: counts.inside[id]!, isReached: isReached(id) }))
  }

  captureTree(tree: Tree<never>): CapturedTree {
    if (!this.capturedTrees.has(tree)) this.capturedTrees.set(tree, captureTree(this.runtime, tree))
    return this.capturedTrees.get(tree)!
  }

  /** A watched agent's current state. */
  frameStateOf(entity: number): FrameState {
    const { runtime, tracer } = this
    const trace = tracer.traceOf(entity)!
    const { info, keys } = this.captureTree(trace.tree)
    const place = this.locate(entity)
    const { scores, lastTransition } = trace.decisions
    return {
      tick: this.tick,
      time: runtime.clock.time,
      tree: info,
      results: trace.letters,
      active: trace.active,
      maybeRunning: trace.maybeRunning,
      timers: tracer.timersOf(entity),
      values: readKeys(runtime, entity, keys),
      expressions: trace.values.size > 0 ? Array.from(trace.values, ([node, text]) => ({ node, text })) : undefined,
      lastAbort: trace.lastAbort ?? null,
      lastTransition,
      scores: scores.length > 0 ? storableScores(scores) : undefined,
      at: place && [place.x, place.y],
      height: place?.height,
    }
  }

  dispose(): void {
    this.tracer.dispose()
    this.live.clear()
    this.isDisposed = true
  }

  assertUsable(): void {
    this.runtime.assertUsable()
    if (this.isDisposed) throw new PicketError('this recorder or inspector has been disposed')
  }

  private record(): void {
    for (const buffer of this.live.values()) {
      const trace = this.tracer.traceOf(buffer.entity)!
      const frameState = this.frameStateOf(buffer.entity)
      for (const event of trace.events) if (event.type !== 'enter') buffer.note(event.type, event.text)
      this.onFrame?.(buffer, trace)
      buffer.add(frameState, this.ticksPerTurnOf(buffer.entity))
    }
  }

  /** 0 unless the agent is throttled. */
  private ticksPerTurnOf(entity: number): number {
    const { scheduler, clock } = this.runtime
    const interval = scheduler.schedule.table[entity * SCHEDULE_FIELDS.length + SCHEDULE_FIELDS.indexOf('interval')]
    return interval && clock.dt > 0 ? interval / clock.dt : 0
  }

  private endTrack(entity: number): void {
    if (!this.live.delete(entity)) return
    const { timeline } = this
    const kept = timeline.tracks
      .filter((track) => !this.isLive(track) && track.frames.length > 0)
      .slice(-MAX_ENDED_TRACKS)
    timeline.tracks = timeline.tracks.filter((track) => this.isLive(track) || kept.includes(track))
  }
}
