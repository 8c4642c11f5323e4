import type { NodeDefinition } from '../../compiler/code.js'
import { Moment } from '../../compiler/ops.js'
import type { Tree } from '../../core/node.js'
import { type NodeOutcome, type OutlineNode, outlineOf } from '../../core/outline.js'
import { Status } from '../../core/status.js'
import type { AbortReason } from '../trace-hooks.js'
import { causeOfAbort, causeOfTreeAbort } from './causes.js'

export type NodeResult = 'success' | 'failure' | 'running' | 'aborted'

export type TraceEvent =
  /** A node that was not running was ticked. */
  | { readonly type: 'enter'; readonly node: number }
  /** `node` is the deepest that was running, and `text` reads "Chase aborted: IsPlayerInRange(60) became true". */
  | { readonly type: 'abort'; readonly node: number; readonly text: string }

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
  lastAbort: string | undefined
  /** The last turn's results, in order. */
  private outcomes: NodeOutcome[] = []
  private readonly running = new Set<number>()
  /** By node: the last turn in which it was ticked. */
  private readonly visited: Uint32Array
  private turn = 0
  private aborted: number[] = []
  /** These two are cached until a result changes. */
  private runningPath: number[] | undefined
  private cachedLetters: string | undefined

  constructor(tree: Tree<never>) {
    this.tree = tree
    this.nodes = outlineOf(tree)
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
    if (moment === Moment.Start) this.start(node)
    else if (moment === Moment.End) this.end(node, status)
    else if (this.running.has(node)) this.drop(node)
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
    this.outcomes = []
    this.explainAborts(() => causeOfTreeAbort(why))
  }

  private start(node: number): void {
    if (node === 0) {
      this.outcomes = []
      this.turn++
    }
    this.visited[node] = this.turn
    if (!this.running.has(node)) this.events.push({ type: 'enter', node })
    this.running.add(node)
  }

  private end(node: number, status: Status): void {
    const last = this.results[node]
    const before = last === 'success' ? Status.Success : last === 'failure' ? Status.Failure : undefined
    this.outcomes.push({ node, status, before })
    this.setResult(node, RESULTS[status])
    if (status !== Status.Running) this.running.delete(node)
    if (node !== 0) return
    // A branch with no abort code fires no probe when it is dropped, so look for running nodes that were not ticked.
    for (const left of this.running) if (this.isLeftBehind(left)) this.drop(left)
    if (this.aborted.length > 0) this.explainAborts((top) => causeOfAbort(this.nodes, top, this.outcomesWithValues()))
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
    this.aborted.push(node)
  }

  private setResult(node: number, result: NodeResult): void {
    if (this.results[node] !== result) this.runningPath = this.cachedLetters = undefined
    this.results[node] = result
  }

  /** Adds an event for each aborted node that has no aborted child. */
  private explainAborts(causeOf: (top: number) => string): void {
    const { nodes } = this
    const aborted = new Set(this.aborted)
    this.aborted = []
    for (const node of aborted) {
      if (nodes[node]!.children.some((child) => aborted.has(child))) continue
      let top = node
      while (aborted.has(nodes[top]!.parent)) top = nodes[top]!.parent
      const named = (nodes[node]!.node.type as NodeDefinition).abortsAsParent ? nodes[node]!.parent : node
      this.lastAbort = `${nodes[named]!.label} aborted: ${causeOf(top)}`
      this.events.push({ type: 'abort', node, text: this.lastAbort })
    }
  }
}
