import { Moment } from '../../compiler/ops.js'
import { scoreSlotsOf } from '../../compiler/probes.js'
import type { Tree } from '../../core/node.js'
import type { NodeOutcome, OutlineNode } from '../../core/outline.js'
import { Status } from '../../core/status.js'
import type { Group } from '../group.js'
import type { AbortReason } from '../trace-hooks.js'
import { type AbortCause, type AbortEvent, abortEventsOf, type Drop, lastInterruptionOf } from './aborts.js'
import { causeOfAbort, causeOfTreeAbort } from './causes.js'
import { type DecisionEvent, Decisions } from './decisions.js'
import { eitherOf, readableOutlineOf } from './labels.js'
import type { NodeSlots } from './node-slots.js'
import { isState } from './state-roles.js'
import type { Alternatives, StoredPath } from './stored-path.js'

type NodeResult = 'success' | 'failure' | 'running' | 'aborted'

/** `enter` means that a node which was not running was ticked. */
type TraceEvent = { readonly type: 'enter'; readonly node: number } | AbortEvent | DecisionEvent

const RESULTS = ['failure', 'success', 'running'] as const

/** The node results and events of one watched agent on one tree, collected from probes. */
export class AgentTrace {
  readonly tree: Tree<never>
  readonly nodes: readonly OutlineNode[]
  /** By node: its last result, if it has had one since watching began. */
  readonly results: (NodeResult | undefined)[]
  /** By node: its expressions as they were last worked out, such as "health (22) < 30", a line for each. */
  readonly values: Map<number, string> = new Map()
  /** Since the start of the last tick. */
  readonly events: TraceEvent[] = []
  readonly slots: NodeSlots
  readonly decisions: Decisions
  /** The last real interruption, as opposed to a clean-up. */
  lastAbort: string | undefined
  /** Until the first traced turn: what the stored state left open. */
  maybeRunning: StoredPath['maybeRunning']
  private alternatives: readonly Alternatives[] = []
  /** The last turn's results, in order. */
  private outcomes: NodeOutcome[] = []
  private readonly running = new Set<number>()
  /** By node: the last turn in which it was ticked. */
  private readonly visited: Uint32Array
  private turn = 0
  private readonly drops = new Map<number, Drop>()
  /** The transitions taken in this turn. A state tree stands for a selection from its root. */
  private taken: number[] = []
  /** These two are cached until a result changes. */
  private runningPath: number[] | undefined
  private cachedLetters: string | undefined

  constructor({ tree, lowered }: Group, slots: NodeSlots) {
    this.tree = tree
    this.nodes = readableOutlineOf(tree)
    this.slots = slots
    this.decisions = new Decisions({
      nodes: this.nodes,
      slots,
      scoreSlots: scoreSlotsOf(lowered),
      outcomes: () => this.outcomesWithValues(),
      report: (event) => this.events.push(event),
    })
    this.results = this.nodes.map(() => undefined)
    this.visited = new Uint32Array(this.nodes.length)
  }

  /** The nodes that are running; or, after a turn that ended the tree, those that succeeded in it. */
  get active(): readonly number[] {
    if (this.running.size > 0) {
      this.runningPath ??= [...this.running].sort((a, b) => a - b)
      return this.runningPath
    }
    const succeeded = this.outcomes.filter(({ status }) => status === Status.Success).map(({ node }) => node)
    return [...new Set(succeeded)].sort((a, b) => a - b)
  }

  /** The first letter of each node's result, or `-`. */
  get letters(): string {
    this.cachedLetters ??= this.results.map((result) => result?.[0] ?? '-').join('')
    return this.cachedLetters
  }

  onProbe(node: number, moment: Moment, status: Status): void {
    this.decisions.onProbe(node, moment, status)
    if (moment === Moment.Start) this.start(node)
    else if (moment === Moment.End) this.end(node, status)
    else if (moment === Moment.Transition) this.taken.push(node)
    else if (moment === Moment.Abort && this.running.has(node)) this.drop(node)
  }

  /** Takes a path that was not traced as the last turn's, so that the next turn can be compared with it. */
  assume({ results, maybeRunning, alternatives }: StoredPath): void {
    for (const node of this.running) this.setResult(node, undefined)
    this.running.clear()
    for (const [node, status] of results) {
      this.setResult(node, RESULTS[status])
      if (status === Status.Running) this.running.add(node)
    }
    this.addEnteredStates()
    this.outcomes = Array.from(results, ([node, status]) => ({ node, status, before: undefined }))
    this.maybeRunning = maybeRunning
    this.alternatives = alternatives
    this.decisions.assume(this.running)
  }

  /** A node that worked out nothing in this turn keeps what it had. */
  setValues(explained: readonly (readonly [node: number, text: string | undefined])[]): void {
    const found = new Set<number>()
    for (const [node, text] of explained) {
      if (text === undefined) continue
      this.values.set(node, found.has(node) ? `${this.values.get(node)}\n${text}` : text)
      found.add(node)
    }
  }

  stop(why: AbortReason): void {
    for (const node of this.running) this.drop(node)
    this.dropAlternatives(() => false)
    this.outcomes = []
    this.decisions.endTurn(() => false)
    this.explainAborts(() => ({ text: causeOfTreeAbort(why), isCleanup: false }))
  }

  private start(node: number): void {
    if (node === 0) {
      this.outcomes = []
      this.taken = []
      this.turn++
    }
    this.visited[node] = this.turn
    if (!this.running.has(node)) this.events.push({ type: 'enter', node })
    this.running.add(node)
  }

  private end(node: number, status: Status): void {
    // An evaluator that is not due leaves the status as it found it.
    if (this.visited[node + 1] !== this.turn && this.nodes[node]!.node.type.role === 'evaluator') {
      this.running.delete(node)
      return
    }
    const last = this.results[node]
    const before = last === 'success' ? Status.Success : last === 'failure' ? Status.Failure : undefined
    this.outcomes.push({ node, status, before })
    this.setResult(node, RESULTS[status])
    if (status !== Status.Running) this.running.delete(node)
    if (node !== 0) return
    // A branch with no abort code fires no probe when it is dropped, so look for running nodes that were not ticked.
    for (const left of this.running) if (this.isLeftBehind(left)) this.drop(left)
    const wasTicked = (id: number): boolean => this.visited[id] === this.turn
    this.dropAlternatives(wasTicked)
    this.decisions.endTurn(wasTicked)
    this.explainAborts((top, drop) => causeOfAbort(this.nodes, top, this.outcomesWithValues(), drop))
    for (const state of this.addEnteredStates()) this.events.push({ type: 'enter', node: state })
  }

  /** A state that is entered after a completion is active at once, though it is not ticked until the next turn. */
  private addEnteredStates(): number[] {
    const entered: number[] = []
    for (const node of this.running) {
      const state = isState(this.nodes[node]!.node) ? this.slots.activeSubstate(this.nodes, node) : undefined
      if (state === undefined || this.running.has(state)) continue
      this.running.add(state)
      this.setResult(state, 'running')
      entered.push(state)
    }
    return entered
  }

  private outcomesWithValues(): NodeOutcome[] {
    return this.outcomes.map((outcome) => ({ ...outcome, values: this.values.get(outcome.node) }))
  }

  private isLeftBehind(node: number): boolean {
    const { parent } = this.nodes[node]!
    return this.visited[node] !== this.turn || (parent >= 0 && (!this.running.has(parent) || this.isLeftBehind(parent)))
  }

  private drop(node: number): void {
    this.running.delete(node)
    this.setResult(node, 'aborted')
    if (!this.drops.has(node)) this.drops.set(node, this.progress())
  }

  private setResult(node: number, result: NodeResult | undefined): void {
    if (this.results[node] !== result) this.runningPath = this.cachedLetters = undefined
    this.results[node] = result
  }

  /** If none of the nodes that may have been running was ticked again, one of them was aborted. */
  private dropAlternatives(wasTicked: (node: number) => boolean): void {
    for (const { child, nodes } of this.alternatives) {
      if (nodes.some(wasTicked)) continue
      this.drops.set(child, { ...this.progress(), label: eitherOf(nodes.map((id) => this.nodes[id]!.label)) })
    }
    this.alternatives = []
    this.maybeRunning = undefined
  }

  private progress(): Drop {
    return { outcomeCount: this.outcomes.length, taken: [...this.taken] }
  }

  private explainAborts(causeOf: (top: number, drop: Drop) => AbortCause): void {
    if (this.drops.size === 0) return
    const events = abortEventsOf(this.nodes, this.drops, causeOf)
    this.drops.clear()
    this.events.push(...events)
    this.lastAbort = lastInterruptionOf(this.nodes, events) ?? this.lastAbort
  }
}
