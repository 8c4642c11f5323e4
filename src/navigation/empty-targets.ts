import { describe } from '../core/errors.js'
import { type SystemContext, type SystemKey, warnOnce } from '../system/index.js'
import type { MoveRequests } from './move-requests.js'
import { MOVING } from './walker.js'

/** An order that ends within this many ticks is no mistake: its tree has noticed the empty key. */
const GRACE_TICKS = 8

/**
 * Warns of a walker that takes an empty vector key for the origin. Zeros may be a real place, so it asks the system that
 * writes the key. It follows one order at a time, which is enough for a warning.
 */
export class EmptyTargets {
  private readonly context: SystemContext
  private readonly requests: MoveRequests
  /** Of the order that it follows, if any. */
  private key: SystemKey | undefined = undefined
  private entity = -1
  private ticket = 0
  private since = 0

  constructor(context: SystemContext, requests: MoveRequests) {
    this.context = context
    this.requests = requests
    context.audit(() => this.audit())
  }

  /** For an order under way, whose node reads its target from a vector key. */
  note(entity: number, ticket: number, key: SystemKey): void {
    if (this.key || !holdsZeros(key, entity) || !this.context.isEmpty(key.name, entity)) return
    this.key = key
    this.entity = entity
    this.ticket = ticket
    this.since = this.context.agents.ticks
  }

  private audit(): void {
    const { context, key, entity } = this
    if (!key || context.agents.ticks - this.since < GRACE_TICKS) return
    this.key = undefined
    if (this.requests.phaseOf(entity, this.ticket) !== MOVING || !context.isEmpty(key.name, entity)) return
    warnOnce(
      `key ${describe(key.name)} is empty, but a walker takes its zeros for a place at the origin. Put the node under when({ aborts: 'self' }, isSet({ key: ${describe(key.name)} }), …), or copy the key with setKey first`,
    )
  }
}

function holdsZeros({ columns }: SystemKey, entity: number): boolean {
  return columns[0]!.array[entity] === 0 && columns[1]!.array[entity] === 0
}
