import { checkOptions, PicketError } from '../../core/errors.js'
import type { Tree } from '../../core/node.js'
import { checkedNumber } from '../../core/settings.js'
import { checked, STRING } from '../../core/validate.js'
import type { Agents } from '../../runtime/agents.js'
import type { AnyBehaviorSystem } from '../../runtime/api.js'
import { type BehaviorHub, behaviorHubOf } from '../../runtime/hub.js'
import type { AgentTrace } from '../../runtime/trace/agent-trace.js'
import { outlineOf } from '../../runtime/trace/outline.js'
import { Tracer } from '../../runtime/trace/tracer.js'
import type { Columns } from '../../spatial/plane.js'
import type { Shape } from '../../spatial/shapes.js'
import { readKeys, type Subject, subjectOf } from './capture.js'
import { type Locate, locator } from './locate.js'
import { Reel, type Still } from './reel.js'
import type { Timeline } from './timeline.js'
import { SHAPE_LIST } from './timeline-rules.js'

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
  /** Counting slows every agent down. */
  setCounting(isOn: boolean): void
  /** For each node in pre-order. Undefined unless counting is on and the tree has had agents since. */
  countsOf(tree: Tree<never>): NodeCount[] | undefined
  dispose(): void
}

/** Tracks that are kept after their agents have gone, or are no longer watched. */
const MOST_ENDED = 4

/** Records agents as the inspector does, but with no page: for a server, a test or a bug report. */
export function createRecorder(behavior: AnyBehaviorSystem, options: RecorderOptions = {}): Recorder {
  checkOptions('createRecorder', options, ['position', 'ticks'])
  return new TimelineRecorder(behavior, options)
}

export class TimelineRecorder implements Recorder {
  readonly agents: Agents
  readonly tracer: Tracer
  readonly locate: Locate
  readonly timeline: { tracks: Reel[] } = { tracks: [] }
  /** Called before an agent's frame is closed. */
  onFrame: ((reel: Reel, trace: AgentTrace) => void) | undefined
  private readonly hub: BehaviorHub
  private readonly capacity: number
  private readonly live = new Map<number, Reel>()
  private readonly subjects = new WeakMap<Tree<never>, Subject>()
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
      this.retire(entity)
    }
  }

  watch(entity: number): void {
    this.assertUsable()
    this.tracer.watch(entity)
    if (this.live.has(entity)) return
    const reel = new Reel(entity, this.capacity)
    this.live.set(entity, reel)
    this.timeline.tracks.push(reel)
  }

  unwatch(entity: number): void {
    this.tracer.unwatch(entity)
    this.retire(entity)
  }

  isWatched(entity: number): boolean {
    return this.live.has(entity)
  }

  reelOf(entity: number): Reel | undefined {
    return this.live.get(entity)
  }

  log(entity: number, message: string | undefined, shapes?: readonly Shape[]): void {
    const reel = this.live.get(entity)
    if (!reel) return
    const copies = shapes === undefined ? [] : checked(SHAPE_LIST, shapes, 'shapes')
    if (message !== undefined) reel.note('message', checked(STRING, message, 'message'))
    reel.draw(copies)
  }

  setCounting(isOn: boolean): void {
    this.assertUsable()
    this.tracer.setCounting(isOn)
  }

  countsOf(tree: Tree<never>): NodeCount[] | undefined {
    const counts = this.tracer.countsOf(tree)
    if (!counts) return undefined
    const { nodes } = this.subjectOf(tree).sketch
    // A consideration is scored, and never ticked, so it goes with its state.
    const isReached = (id: number): boolean =>
      nodes[id]!.kind === 'consideration' ? isReached(nodes[id]!.parent) : counts.reached[id] === 1
    return nodes.map(({ label }, id) => ({ label, agents: counts.inside[id]!, isReached: isReached(id) }))
  }

  subjectOf(tree: Tree<never>): Subject {
    if (!this.subjects.has(tree)) this.subjects.set(tree, subjectOf(this.agents, { tree, nodes: outlineOf(tree) }))
    return this.subjects.get(tree)!
  }

  /** A watched agent as it is now. */
  stillOf(entity: number): Still {
    const { agents, tracer } = this
    const trace = tracer.traceOf(entity)!
    const { sketch, keys } = this.subjectOf(trace.tree)
    return {
      tick: agents.ticks,
      time: agents.cursor.time,
      tree: sketch,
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
    for (const reel of this.live.values()) {
      const trace = this.tracer.traceOf(reel.entity)!
      const still = this.stillOf(reel.entity)
      for (const event of trace.events) if (event.type === 'abort') reel.note('abort', event.text)
      this.onFrame?.(reel, trace)
      reel.add(still)
    }
  }

  private retire(entity: number): void {
    if (!this.live.delete(entity)) return
    const { timeline } = this
    const isLive = (reel: Reel): boolean => this.live.get(reel.entity) === reel
    const kept = timeline.tracks.filter((reel) => !isLive(reel) && reel.frames.length > 0).slice(-MOST_ENDED)
    timeline.tracks = timeline.tracks.filter((reel) => isLive(reel) || kept.includes(reel))
  }
}
