import { Moment, type Slot } from '../../compiler/ops.js'
import type { NodeOutcome, OutlineNode } from '../../core/outline.js'
import { Status } from '../../core/status.js'
import { describeChange, describeOutcome, outcomesIn } from './causes.js'
import { formatScore, optionNameOf, stateNameOf } from './labels.js'
import type { NodeSlots } from './node-slots.js'
import { completionIn, outcomesOfTick, stateTreeOf } from './state-roles.js'

/** The utility of a state, of one of its considerations, or of a utility selector's child. */
interface Score {
  readonly node: number
  readonly score: number
  readonly isChosen: boolean
}

export interface DecisionEvent {
  readonly type: 'transition' | 'choice'
  readonly node: number
  readonly text: string
}

/** What `Decisions` reads of the agent's trace. */
interface Turn {
  readonly nodes: readonly OutlineNode[]
  readonly slots: NodeSlots
  /** By node: where its score is when its probe fires. */
  readonly scoreSlots: ReadonlyMap<number, Slot>
  outcomes(): readonly NodeOutcome[]
  report(event: DecisionEvent): void
}

/** One choice by utility. It is kept for as long as it explains what the agent does. */
interface Choice {
  /** The state tree or utility selector. */
  readonly owner: number
  readonly chosen: number
  readonly scores: readonly Score[]
}

/** Why one watched agent is in its states: the last transition, and the scores behind each choice by utility. */
export class Decisions {
  /** Such as "Work → Flee by transition(alarm → Flee)". */
  lastTransition: string | undefined
  private readonly turn: Turn
  /** By the node that chose among its children. */
  private readonly choices = new Map<number, Choice>()
  private cachedScores: readonly Score[] | undefined
  /** The scores of the selection in progress, which may yet fail. */
  private readonly scored = new Map<number, number>()
  /** The change of state in progress. */
  private leaving: { readonly from: string; readonly why: string } | undefined
  /** Whether this turn, and the one before, had a transition. */
  private moved = { now: false, before: false }

  constructor(turn: Turn) {
    this.turn = turn
  }

  /** In the tree's order. Frames share the list until a choice changes. */
  get scores(): readonly Score[] {
    this.cachedScores ??= [...this.choices.values()].flatMap(({ scores }) => scores).sort((a, b) => a.node - b.node)
    return this.cachedScores
  }

  /** Takes what a trace of the time just before this one knew, unless the agent has decided anything since. */
  inherit(earlier: Decisions): void {
    if (this.lastTransition !== undefined || this.choices.size > 0) return
    this.lastTransition = earlier.lastTransition
    for (const [node, choice] of earlier.choices) this.choices.set(node, choice)
    this.cachedScores = undefined
  }

  onProbe(node: number, moment: Moment, status: Status): void {
    if (moment === Moment.Start) return
    const { nodes, slots, scoreSlots } = this.turn
    const { role } = nodes[node]!.node.type
    if (moment === Moment.Score) this.scored.set(node, slots.read(scoreSlots.get(node)!))
    else if (moment === Moment.Transition) this.leave(nodes[node]!)
    else if (moment === Moment.Switch) this.arrive(node)
    else if (moment !== Moment.End) return
    else if (role === 'transition') this.forgetScores()
    else if (role === 'stateTree') this.endTick(node, status)
    else if (isUtilitySelector(nodes[node]!)) {
      // An MDSL guard above it may have kept it from ticking any child.
      const chosen = this.turn.outcomes().findLast((outcome) => nodes[outcome.node]!.parent === node)
      if (chosen && this.readRanks(node, chosen.node)) this.reportChoice(node)
    }
  }

  /** Starts again from a running path. Only a utility selector stores its scores. */
  assume(running: ReadonlySet<number>): void {
    this.endTurn(() => false)
    for (const id of running) {
      const parent = this.turn.nodes[this.turn.nodes[id]!.parent]
      if (parent && isUtilitySelector(parent)) this.readRanks(parent.id, id)
    }
  }

  endTurn(isCurrent: (node: number) => boolean): void {
    for (const [chooser, { owner }] of this.choices) if (!isCurrent(owner)) this.setChoice(chooser, undefined)
    this.moved = { now: false, before: this.moved.now }
    this.leaving = undefined
    this.forgetScores()
  }

  private setChoice(chooser: number, choice: Choice | undefined): void {
    if (choice) this.choices.set(chooser, choice)
    else this.choices.delete(chooser)
    this.cachedScores = undefined
  }

  private forgetScores(): void {
    // Clearing allocates, even if the map is empty.
    if (this.scored.size > 0) this.scored.clear()
  }

  /** True if the choice is a new one. */
  private readRanks(selector: number, chosen: number): boolean {
    const outline = this.turn.nodes[selector]!
    const ranks = this.turn.slots.perChild(outline, 'rank')!
    const scores = outline.children.map((node, i) => ({ node, score: ranks[i]!, isChosen: node === chosen }))
    const isNew = this.choices.get(selector)?.chosen !== chosen
    this.setChoice(selector, { owner: selector, chosen, scores })
    return isNew
  }

  /** `cause` is the transition, or the tree itself if a state has completed and no transition applies. */
  private leave(cause: OutlineNode): void {
    const { nodes } = this.turn
    const tree = stateTreeOf(nodes, cause.id)
    const outcomes = outcomesOfTick(tree, this.turn.outcomes())
    const completion = completionIn(nodes, tree, outcomes)
    const finished = completion && describeOutcome(nodes, completion)
    const from = this.nameOfActive(tree.id)
    if (cause === tree) {
      this.forgetScores()
      this.leaving = { from, why: `: ${finished ?? 'it had completed'}, and no transition applied` }
      return
    }
    const checks = outcomesIn(cause, outcomes)
    const reason = checks.length === 0 ? 'its delay ran out' : (finished ?? describeChange(nodes, checks))
    this.leaving = { from, why: ` by ${cause.label}${reason ? `: ${reason}` : ''}` }
  }

  private arrive(tree: number): void {
    const { nodes } = this.turn
    const path = this.activeStates(tree)
    for (const [chooser, { owner, chosen }] of this.choices) {
      if (owner === tree && !path.includes(chosen)) this.setChoice(chooser, undefined)
    }
    const fresh = path.filter((state) => state !== tree && this.scored.has(state))
    for (const chosen of fresh) {
      const chooser = nodes[chosen]!.parent
      const scores = [...this.scored]
        .filter(([node]) => nodes[optionOf(nodes, node)]!.parent === chooser)
        .map(([node, score]) => ({ node, score, isChosen: node === chosen }))
      this.setChoice(chooser, { owner: tree, chosen, scores })
    }
    this.forgetScores()
    const to = this.nameOfActive(tree)
    if (this.reportTransition(tree, to)) for (const chosen of fresh) this.reportChoice(nodes[chosen]!.parent)
  }

  private endTick(tree: number, status: Status): void {
    this.forgetScores()
    if (status === Status.Running) return
    if (this.leaving) this.reportTransition(tree, status === Status.Success ? 'success' : 'failure')
    for (const [chooser, { owner }] of this.choices) if (owner === tree) this.setChoice(chooser, undefined)
  }

  /** False for one that repeats turn after turn, which is reported once. */
  private reportTransition(node: number, to: string): boolean {
    const { leaving } = this
    const text = leaving ? `${leaving.from} → ${to}${leaving.why}` : `Started in ${to}`
    const isRepeat = this.moved.before && text === this.lastTransition
    this.leaving = undefined
    this.lastTransition = text
    this.moved.now = true
    if (!isRepeat) this.turn.report({ type: 'transition', node, text })
    return !isRepeat
  }

  private reportChoice(chooser: number): void {
    const { nodes } = this.turn
    const { chosen, scores } = this.choices.get(chooser)!
    const listed = scores
      .filter(({ node }) => nodes[node]!.parent === chooser && nodes[node]!.node.type.role !== 'consideration')
      .sort((a, b) => b.score - a.score)
      .map(({ node, score }) => `${optionNameOf(nodes, node)} ${formatScore(score)}`)
    const text = `${stateNameOf(nodes[chooser]!.label)} chose ${optionNameOf(nodes, chosen)}: ${listed.join(', ')}`
    this.turn.report({ type: 'choice', node: chooser, text })
  }

  /** From a state down to the active leaf. */
  private activeStates(state: number): number[] {
    const substate = this.turn.slots.activeSubstate(this.turn.nodes, state)
    return substate === undefined ? [state] : [state, ...this.activeStates(substate)]
  }

  private nameOfActive(tree: number): string {
    return stateNameOf(this.turn.nodes[this.activeStates(tree).at(-1)!]!.label)
  }
}

function isUtilitySelector({ node: { type } }: OutlineNode): boolean {
  return type.name === 'utilitySelector' && 'margin' in type.params
}

/** The state that a consideration belongs to, or else the node itself. */
function optionOf(nodes: readonly OutlineNode[], id: number): number {
  return nodes[id]!.node.type.role === 'consideration' ? optionOf(nodes, nodes[id]!.parent) : id
}
