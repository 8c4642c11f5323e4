import { dispatch } from '../compiler/dispatch.js'
import { mailbox } from '../compiler/mailbox.js'
import {
  and,
  type Block,
  below,
  block,
  type Expr,
  equal,
  FAILED,
  iff,
  Moment,
  NOW,
  or,
  routine,
  type Slot,
  SUCCEEDED,
  set,
  unequal,
} from '../compiler/ops.js'
import { probe } from '../compiler/probes.js'
import { type Scope, temp, wakeAt } from '../compiler/scope.js'
import { Status } from '../core/status.js'
import { followsCompletion, type StateCode, type TransitionCode } from './parts.js'
import { ReentryWarning } from './reentry-warning.js'
import { completionSlot } from './state.js'

/** Ends the state tree's run with a status. */
type End = (status: Status) => Block

/** The jumps out of the code that checks transitions. */
interface Exits {
  readonly end: End
  /** A target has been selected. */
  readonly move: Block
  /** Select from the root. */
  readonly reselect: Block
  /** Keep the active states. */
  readonly stay: Block
}

/** A state's parent, and its number among that parent's substates, counting from 1. */
interface ParentLink {
  readonly parent: StateCode
  readonly number: number
}

/** A `tick` transition with `reenter: false`. While it would be taken but for that, it keeps the agent in its target. */
interface Hold {
  readonly target: StateCode
  /** Set once the transition has been visited and found to hold. */
  readonly isOn: Slot
}

/**
 * The code that takes transitions. At most one is taken before the tasks and one after them, and a state that is entered
 * after them waits for the next tick, so no loop of transitions can hang.
 */
export class TransitionTaker {
  /** Exits the active states that were not selected again, and activates the selected ones. */
  readonly switchStates: Block
  private readonly scope: Scope
  private readonly root: StateCode
  private readonly completion: Slot
  private readonly links = new Map<StateCode, ParentLink>()
  private readonly byName = new Map<string, StateCode>()
  private readonly transitions: TransitionCode[] = []
  private readonly mailboxes = new Map<string, Slot>()
  private readonly owners = new Map<TransitionCode, StateCode>()
  private readonly holds = new Map<TransitionCode, Hold>()
  private readonly warning: ReentryWarning | undefined
  private readonly dropCompletionTimers: Block

  constructor(scope: Scope, root: StateCode) {
    this.scope = scope
    this.root = root
    this.completion = completionSlot(scope)
    this.index(root)
    this.byName.set('root', root)
    for (const { event } of this.transitions) {
      if (event !== undefined && !this.mailboxes.has(event))
        this.mailboxes.set(event, mailbox(scope, event, `.${this.mailboxes.size}`))
    }
    const suspects: TransitionCode[] = []
    for (const [transition, owner] of this.owners) {
      const target = this.targetOf(transition, owner)
      if (transition.on !== 'tick' || !target) continue
      const leadsDown = this.isBelow(target, owner)
      if (transition.reenter === false && leadsDown) this.holds.set(transition, { target, isOn: temp(scope) })
      const mayReenter = leadsDown || this.isWithin(owner, target)
      if (transition.reenter === undefined && mayReenter && !transition.timer) suspects.push(transition)
    }
    this.warning = suspects.length > 0 ? new ReentryWarning(scope, suspects) : undefined
    this.dropCompletionTimers = routine(dropCompletionTimers(root))
    this.switchStates = routine([
      set(this.completion, 0),
      this.dropCompletionTimers,
      iff(startsAgain(root), root.restart),
      switchBelow(root),
      probe(scope, Moment.Switch),
      // The new states' own transitions have not been checked yet.
      scope.stayAwake,
    ])
  }

  beforeTasks(end: End): Block {
    const mayTrigger = (transition: TransitionCode): boolean => !followsCompletion(transition) || !!transition.timer
    return this.transitions.some(mayTrigger) ? this.visitAll(end, false) : []
  }

  afterCompletion(end: End): Block {
    return [this.dropCompletionTimers, this.visitAll(end, true), set(this.completion, 0), this.warning?.forgive ?? []]
  }

  private index(state: StateCode): void {
    this.byName.set(state.name, state)
    this.transitions.push(...state.transitions)
    for (const transition of state.transitions) this.owners.set(transition, state)
    state.substates.forEach((substate, i) => {
      this.links.set(substate, { parent: state, number: i + 1 })
      this.index(substate)
    })
  }

  private visitAll(end: End, isComplete: boolean): Block {
    const priorities = [...new Set(this.transitions.map(({ priority }) => priority))].sort((a, b) => b - a)
    const holds = [...this.holds].sort(([, a], [, b]) => this.pathTo(b.target).length - this.pathTo(a.target).length)
    return block((stay) => [
      holds.map(([, { isOn }]) => set(isOn, 0)),
      block((move) => [
        block((reselect) => [
          priorities.map((priority) => this.visit(this.root, priority, isComplete, { end, move, reselect, stay })),
          isComplete
            ? holds.map(([{ onTaken }, { isOn, target }]) => iff(isOn, this.select(target, [onTaken, move])))
            : stay,
        ]),
        probe(this.scope, Moment.Transition),
        this.root.select,
        iff(FAILED, end(Status.Failure)),
      ]),
      this.switchStates,
    ])
  }

  /** The transitions of one priority, from the active leaf up to this state. */
  private visit(state: StateCode, priority: number, isComplete: boolean, exits: Exits): Block {
    return [
      dispatch(
        state.active,
        state.substates.map((substate) => this.visit(substate, priority, isComplete, exits)),
      ),
      state.transitions.map((one) => (one.priority === priority ? this.visitOne(one, state, isComplete, exits) : [])),
    ]
  }

  private visitOne(transition: TransitionCode, owner: StateCode, isComplete: boolean, exits: Exits): Block {
    const { on, event, timer, tick: conditions } = transition
    const { stayAwake } = this.scope
    const received = event === undefined ? undefined : this.mailboxes.get(event)!
    const consumeEvent = received ? set(received, 0) : []
    const whenTriggered = (then: Block): Block => {
      const checked = [conditions, iff(SUCCEEDED, this.unlessThere(transition, owner, then))]
      if (on === 'tick') return this.unlessHeld(owner, [transition.isPolled ? stayAwake : [], checked])
      if (received) return iff(received, checked)
      if (!isComplete) return []
      return on === 'completed'
        ? checked
        : iff(equal(this.completion, 1 + (on === 'failed' ? Status.Failure : Status.Success)), checked)
    }
    // Stays awake if the target cannot be selected now, so as to try again on the next tick.
    if (!timer) return whenTriggered([this.attempt(transition, owner, consumeEvent, exits), stayAwake])

    // A completed state waits for the delay. If the target cannot be selected then, selection restarts from the root.
    const isOnCompletion = followsCompletion(transition)
    const { due, deadline } = timer
    const sleep = wakeAt(this.scope, due)
    const arm = [set(due, deadline), consumeEvent, isOnCompletion ? iff(below(NOW, due), [sleep, exits.stay]) : []]
    const attempt = this.unlessThere(transition, owner, this.attempt(transition, owner, [], exits))
    const fire = [set(due, 0), attempt, isOnCompletion ? exits.reselect : stayAwake]
    return [iff(equal(due, 0), whenTriggered(arm)), iff(due, iff(below(NOW, due), sleep, fire))]
  }

  /** With `reenter: false`, skips the code while a target below the owner is active. */
  private unlessThere(transition: TransitionCode, owner: StateCode, code: Block): Block {
    const target = this.targetOf(transition, owner)
    if (transition.reenter !== false || !target || !this.isBelow(target, owner)) return code
    const hold = this.holds.get(transition)
    return iff(this.isUnderWay(target), hold ? set(hold.isOn, 1) : [], code)
  }

  /** Skips a `tick` transition while an earlier one keeps the agent in a state below the owner. */
  private unlessHeld(owner: StateCode, code: Block): Block {
    const flags = [...this.holds.values()].filter(({ target }) => this.isBelow(target, owner))
    return flags.length > 0 ? iff(flags.map(({ isOn }): Expr => isOn).reduce(or), [], code) : code
  }

  /** Jumps to `end` or `move` if the target can be selected, and otherwise falls through. */
  private attempt(transition: TransitionCode, owner: StateCode, consumeEvent: Block, { end, move }: Exits): Block {
    const onSuccess = [consumeEvent, transition.onTaken]
    const target = this.targetOf(transition, owner)
    if (!target) return [onSuccess, end(transition.to === 'success' ? Status.Success : Status.Failure)]
    // A target that is the owner or above it is always active, so what counts is whether its selection changes anything.
    const leadsUp = this.isWithin(owner, target)
    const isReentry = leadsUp ? isSelectedAgain(target) : this.isUnderWay(target)
    if (leadsUp && transition.reenter === false) return this.select(target, iff(isReentry, [], [onSuccess, move]))
    return this.select(target, [iff(isReentry, this.warning?.record(transition) ?? []), onSuccess, move])
  }

  /** Runs `then` if the target can be selected, with the choices set from the root to a leaf. */
  private select(target: StateCode, then: Block): Block {
    const path = this.pathTo(target)
    return block((refused) => [
      path
        .slice(0, -1)
        .map((link, i) => iff(isActive(link), [], [path[i + 1]!.parent.checkEntry, iff(FAILED, refused)])),
      target.select,
      iff(SUCCEEDED, [path.map(({ parent, number }) => set(parent.choice as Slot, number)), then]),
    ])
  }

  /** Undefined for a transition that ends the tree. */
  private targetOf({ to }: TransitionCode, owner: StateCode): StateCode | undefined {
    const own = this.links.get(owner)
    return to === 'next' ? own!.parent.substates[own!.number] : this.byName.get(to)
  }

  /** Whether a state other than the root is active, and has not completed. */
  private isUnderWay(state: StateCode): Expr {
    return and(isActive(this.links.get(state)!), equal(state.done, 0))
  }

  private isBelow(state: StateCode, above: StateCode): boolean {
    return this.pathTo(state).some(({ parent }) => parent === above)
  }

  private isWithin(state: StateCode, outer: StateCode): boolean {
    return state === outer || this.isBelow(state, outer)
  }

  private pathTo(state: StateCode): ParentLink[] {
    const link = this.links.get(state)
    return link ? [...this.pathTo(link.parent), link] : []
  }
}

function isActive({ parent, number }: ParentLink): Expr {
  return equal(parent.active, number)
}

/** Whether the selection just made from this state down is the active path, on which nothing has completed. */
function isSelectedAgain({ done, active, choice, substates }: StateCode): Expr {
  const below = substates.map((substate, i) => or(unequal(active, i + 1), isSelectedAgain(substate)))
  return [equal(done, 0), equal(active, choice), ...below].reduce(and)
}

/** Whether an active state that is selected again restarts: if it has completed, or was the leaf and stays the leaf. */
function startsAgain({ done, active, choice }: StateCode): Expr {
  return or(done, and(equal(active, 0), equal(choice, 0)))
}

function dropCompletionTimers({ active, substates, transitions }: StateCode): Block {
  return [
    transitions.filter(followsCompletion).map(({ abort }) => abort),
    dispatch(active, substates.map(dropCompletionTimers)),
  ]
}

function switchBelow({ active, choice, substates }: StateCode): Block {
  if (!active) return []
  return [
    dispatch(
      active,
      substates.map((substate, i) => iff(or(unequal(choice, i + 1), startsAgain(substate)), substate.abort)),
    ),
    set(active, choice),
    dispatch(active, substates.map(switchBelow)),
  ]
}
