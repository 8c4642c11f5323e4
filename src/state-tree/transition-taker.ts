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
  NOW,
  or,
  routine,
  type Slot,
  SUCCEEDED,
  set,
  unequal,
} from '../compiler/ops.js'
import { type Scope, wakeAt } from '../compiler/scope.js'
import { Status } from '../core/status.js'
import { followsCompletion, type StateCode, type TransitionCode } from './parts.js'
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
    this.dropCompletionTimers = routine(dropCompletionTimers(root))
    this.switchStates = routine([
      set(this.completion, 0),
      this.dropCompletionTimers,
      iff(startsAgain(root), root.restart),
      switchBelow(root),
      // The new states' own transitions have not been checked yet.
      scope.stayAwake,
    ])
  }

  beforeTasks(end: End): Block {
    const mayTrigger = (transition: TransitionCode): boolean => !followsCompletion(transition) || !!transition.timer
    return this.transitions.some(mayTrigger) ? this.visitAll(end, false) : []
  }

  afterCompletion(end: End): Block {
    return [this.dropCompletionTimers, this.visitAll(end, true), set(this.completion, 0)]
  }

  private index(state: StateCode): void {
    this.byName.set(state.name, state)
    this.transitions.push(...state.transitions)
    state.substates.forEach((substate, i) => {
      this.links.set(substate, { parent: state, number: i + 1 })
      this.index(substate)
    })
  }

  private visitAll(end: End, isComplete: boolean): Block {
    const priorities = [...new Set(this.transitions.map(({ priority }) => priority))].sort((a, b) => b - a)
    return block((stay) => [
      block((move) => [
        block((reselect) => [
          priorities.map((priority) => this.visit(this.root, priority, isComplete, { end, move, reselect, stay })),
          isComplete ? [] : stay,
        ]),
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
      const checked = [conditions, iff(SUCCEEDED, then)]
      if (on === 'tick') return [transition.isPolled ? stayAwake : [], checked]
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
    const fire = [set(due, 0), this.attempt(transition, owner, [], exits), isOnCompletion ? exits.reselect : stayAwake]
    return [iff(equal(due, 0), whenTriggered(arm)), iff(due, iff(below(NOW, due), sleep, fire))]
  }

  /** Jumps to `end` or `move` if the target can be selected, and otherwise falls through. */
  private attempt({ to }: TransitionCode, owner: StateCode, onSuccess: Block, { end, move }: Exits): Block {
    if (to === 'success' || to === 'failure')
      return [onSuccess, end(to === 'success' ? Status.Success : Status.Failure)]
    const own = this.links.get(owner)
    const target = to === 'next' ? own!.parent.substates[own!.number]! : this.byName.get(to)!
    const path = this.pathTo(target)
    const isActive = ({ parent, number }: ParentLink): Expr => equal(parent.active, number)
    return block((refused) => [
      path
        .slice(0, -1)
        .map((link, i) => iff(isActive(link), [], [path[i + 1]!.parent.checkEntry, iff(FAILED, refused)])),
      target.select,
      iff(SUCCEEDED, [path.map(({ parent, number }) => set(parent.choice as Slot, number)), onSuccess, move]),
    ])
  }

  private pathTo(state: StateCode): ParentLink[] {
    const link = this.links.get(state)
    return link ? [...this.pathTo(link.parent), link] : []
  }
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
