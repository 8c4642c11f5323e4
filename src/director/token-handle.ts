import { Status } from '../core/status.js'
import type { NodeContext, SystemKey } from '../system/index.js'
import { ASKED, Claim, type Claims, GRANTED, HELD, IDLE, MANUAL, STOLEN, WAITING } from './claims.js'
import type { DirectorSystem } from './director.js'

/** What one `withToken` node does with an agent's claim. */
export class TokenHandle {
  private readonly director: DirectorSystem
  private readonly claims: Claims
  private readonly pool: number
  private readonly owner: number
  private readonly branch: number
  private readonly waits: boolean
  private readonly key: SystemKey | undefined

  constructor(director: DirectorSystem, node: NodeContext<{ pool: string; wait: boolean; target: unknown }>) {
    this.director = director
    this.claims = director.claims
    this.pool = director.settings.indexOf(node.params.pool)
    this.owner = node.id + 1
    this.branch = node.size - 1
    this.waits = node.params.wait
    this.key = node.key('target')
  }

  /** A handle, or 0. */
  target(enemy: number): number {
    const { key, director } = this
    if (!key) return director.aggression.handleOf(enemy)
    const handle = key.columns[0]!.array[key.isShared ? 0 : enemy]!
    return director.targets.rowOf(director.context.entities.entityOf(handle) ?? -1) < 0 ? 0 : handle
  }

  /** An enemy has one claim on a pool, so a node must not turn another's request toward a different target. */
  mayAsk(enemy: number): boolean {
    const target = this.target(enemy)
    if (target === 0) return false
    const at = this.find(enemy)
    return this.claims.stateAt(at) === IDLE || this.claims.table.data[at + Claim.target] === target || this.isOwn(enemy)
  }

  ask(enemy: number): Status {
    const { claims } = this
    const at = claims.ask(enemy, this.pool, this.target(enemy), this.owner, this.key === undefined)
    const state = claims.stateAt(at)
    if (state === GRANTED) return Status.Success
    // A thief that gave up now would have ended someone's attack for nothing.
    const isPending = state === ASKED || (state === WAITING && claims.table.data[at + Claim.isThief] !== 0)
    return isPending || this.waits ? Status.Running : Status.Failure
  }

  isCommitted(enemy: number): boolean {
    return this.claims.isCommitted(enemy)
  }

  take(enemy: number): void {
    const at = this.find(enemy)
    this.claims.table.data[at + Claim.state] = HELD
    this.claims.table.data[at + Claim.owner] = this.owner
    this.claims.table.data[at + Claim.branch] = this.branch
  }

  isRevoked(enemy: number): boolean {
    return this.claims.stateAt(this.find(enemy)) >= STOLEN && this.isOwn(enemy)
  }

  release(enemy: number): void {
    if (this.isOwn(enemy)) this.claims.end(this.find(enemy))
  }

  withdraw(enemy: number): void {
    const at = this.find(enemy)
    if (at >= 0 && this.claims.table.data[at + Claim.owner] !== MANUAL) this.claims.withdraw(at)
  }

  /** Whether this node owns the claim. False after an early release, even if another node has had a token since. */
  private isOwn(enemy: number): boolean {
    const at = this.find(enemy)
    return at >= 0 && this.claims.table.data[at + Claim.owner] === this.owner
  }

  private find(enemy: number): number {
    return this.claims.find(enemy, this.pool)
  }
}
