import { type Param, param } from '../../core/params.js'
import { Status } from '../../core/status.js'
import { type NodeContext, optional, type SystemKey } from '../../system/index.js'
import type { MoveOptions } from '../api.js'
import type { MoveRequests } from '../move-requests.js'
import type { NavigationSystem } from '../navigation.js'
import { ARRIVED, FAILED, IDLE, MOVING } from '../walker.js'
import { NumberParam } from './number-param.js'

/** What every node that walks takes. */
export type MoveParams = Pick<MoveOptions, 'acceptance' | 'speed'>

export const MOVE_PARAMS: Record<keyof MoveParams, Param<number, true>> = {
  acceptance: optional(param.number({ min: 0 })),
  speed: optional(param.number({ min: 0 })),
}

/** Reads a node's `MOVE_PARAMS` into a request. */
export class MoveSettings {
  private readonly acceptance: NumberParam
  private readonly speed: NumberParam

  constructor(node: NodeContext<Record<keyof MoveParams, number>>) {
    this.acceptance = new NumberParam(node, 'acceptance')
    this.speed = new NumberParam(node, 'speed')
  }

  apply(entity: number, requests: MoveRequests): void {
    requests.acceptance = this.acceptance.of(entity)
    requests.speed = this.speed.of(entity)
    requests.lead = 0
  }
}

/** A node's move request, from its start to its end. Navigation wakes the agent when it ends. */
export class MoveTask {
  private readonly navigation: NavigationSystem
  private readonly ticket: { value: number }
  private readonly vectorKey: SystemKey | undefined

  /** `target` is the key that the node reads its target from, if any. */
  constructor(navigation: NavigationSystem, ticket: { value: number }, target?: SystemKey) {
    this.vectorKey = target?.kind === 'vector' ? target : undefined
    this.navigation = navigation
    this.ticket = ticket
  }

  /** Starts or continues the order that is filled in in `navigation.requests`. */
  follow(entity: number): Status {
    const { requests } = this.navigation
    let ticket = this.ticket.value
    if (ticket === 0 || (requests.phaseOf(entity, ticket) === MOVING && !requests.amend(entity))) {
      ticket = requests.give(entity)
    }
    const phase = requests.phaseOf(entity, ticket)
    this.ticket.value = phase === MOVING ? ticket : 0
    if (phase === MOVING && this.vectorKey) this.navigation.emptyTargets.note(entity, ticket | 0, this.vectorKey)
    return phase === MOVING ? Status.Running : phase === ARRIVED ? Status.Success : Status.Failure
  }

  isUnderWay(entity: number): boolean {
    return this.navigation.requests.phaseOf(entity, this.ticket.value) === MOVING
  }

  /** Whether its order has ended in any way, and `follow` has not yet said so. */
  hasEnded(entity: number): boolean {
    return this.ticket.value !== 0 && !this.isUnderWay(entity)
  }

  hasFailed(entity: number): boolean {
    return this.navigation.requests.phaseOf(entity, this.ticket.value) === FAILED
  }

  /** Whether its order was stopped, or another has taken its place. */
  isDisplaced(entity: number): boolean {
    const ticket = this.ticket.value
    return ticket !== 0 && this.navigation.requests.phaseOf(entity, ticket) === IDLE
  }

  /** A branch is often aborted after the next has given its own order, which must stand. */
  cancel(entity: number): void {
    if (this.isUnderWay(entity)) this.navigation.stop(entity)
    this.ticket.value = 0
  }
}
