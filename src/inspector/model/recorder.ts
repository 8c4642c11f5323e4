import { checkOptions, PicketError } from '../../core/errors.js'
import type { Tree } from '../../core/node.js'
import { checkedNumber } from '../../core/settings.js'
import type { Agents } from '../../runtime/agents.js'
import type { AnyBehaviorSystem } from '../../runtime/api.js'
import { type BehaviorHub, behaviorHubOf } from '../../runtime/hub.js'
import type { AgentTrace } from '../../runtime/trace/agent-trace.js'
import { Tracer } from '../../runtime/trace/tracer.js'
import type { Columns } from '../../spatial/plane.js'
import type { Shape } from '../../spatial/shapes.js'
import { type CapturedTree, captureTree, readKeys } from './capture.js'
import { type Locate, locator } from './locate.js'
import { listOf, shape, text } from './readers.js'
import type { Timeline } from './timeline.js'
import { type FrameState, TrackBuffer } from './track-buffer.js'

/** What `createRecorder` takes. */
export interface RecorderOptions {
  /** Where agents are. Default: the blackboard's key `position`, if it has one. */
  readonly position?: Columns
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
  /** Starts a track for an agent, from the next tick. */
  watch(entity: number): void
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
  checkOptions('createRecorder', options, ['position', 'ticks'])
  return new TimelineRecorder(behavior, options)
}

export class TimelineRecorder implements Recorder {
  readonly agents: Agents
  readonly tracer: Tracer
  readonly locate: Locate
  readonly timeline: { tracks: TrackBuffer[] } = { tracks: [] }
  /** Called just before an agent's frame is added to its track. */
  onFrame: ((buffer: TrackBuffer, trace: AgentTrace) => void) | undefined
  private readonly hub: BehaviorHub
  private readonly capacity: number
  private readonly live = new Map<number, TrackBuffer>()
  private readonly capturedTrees = new WeakMap<Tree<never>, CapturedTree>()
  private isDisposed = false

  constructor(behavior: AnyBehaviorSystem, { position, ticks = 1800 }: RecorderOptions) {
    this.hub = behaviorHubOf('createRecorder', behavior)
    this.agents = this.hub.agents
    this.capacity = checkedNumber('ticks', ticks, { integer: true, min: 1 })
    this.locate = locator(this.agents, position)
    this.tracer = new Tracer(this.agents)
    this.tracer.onTick = () => this.record()
    this.tracer.onLeave = (entity, { lastAbort }) => {
      this.live.get(entity)!.end(lastAbort)
      this.endTrack(entity)
    }
  }

  watch(entity: number): void {
    this.assertUsable()
    this.tracer.watch(entity)
    if (this.live.has(entity)) return
    const buffer = new TrackBuffer(entity, this.capacity)
    this.live.set(entity, buffer)
    this.timeline.tracks.push(buffer)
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
    const copies = shapes === undefined ? [] : listOf(shape)(shapes, 'shapes')
    if (message !== undefined) buffer.note('message', text(message, 'message'))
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
    if (!this.capturedTrees.has(tree)) this.capturedTrees.set(tree, captureTree(this.agents, tree))
    return this.capturedTrees.get(tree)!
  }

  /** A watched agent's current state. */
  frameStateOf(entity: number): FrameState {
    const { agents, tracer } = this
    const trace = tracer.traceOf(entity)!
    const { info, keys } = this.captureTree(trace.tree)
    return {
      tick: agents.ticks,
      time: agents.cursor.time,
      tree: info,
      results: trace.letters,
      active: trace.active,
      timers: tracer.timersOf(entity),
      values: readKeys(agents, entity, keys),
      lastAbort: trace.lastAbort ?? null,
      at: this.locate(entity),
    }
  }

  dispose(): void {
    this.tracer.dispose()
    this.live.clear()
    this.isDisposed = true
  }

  assertUsable(): void {
    this.hub.assertUsable()
    if (this.isDisposed) throw new PicketError('this recorder or inspector has been disposed')
  }

  private record(): void {
    for (const buffer of this.live.values()) {
      const trace = this.tracer.traceOf(buffer.entity)!
      const frameState = this.frameStateOf(buffer.entity)
      for (const event of trace.events) if (event.type === 'abort') buffer.note('abort', event.text)
      this.onFrame?.(buffer, trace)
      buffer.add(frameState)
    }
  }

  private endTrack(entity: number): void {
    if (!this.live.delete(entity)) return
    const { timeline } = this
    const isLive = (track: TrackBuffer): boolean => this.live.get(track.entity) === track
    const kept = timeline.tracks.filter((track) => !isLive(track) && track.frames.length > 0).slice(-MAX_ENDED_TRACKS)
    timeline.tracks = timeline.tracks.filter((track) => isLive(track) || kept.includes(track))
  }
}
