import { CLOCK_SLACK } from '../core/math.js'
import { checkedNumber } from '../core/settings.js'
import type { SystemContext, Table } from '../system/index.js'
import type { DirectorOptions } from './api.js'
import { ASKED, Claim, type Claims, GRANTED, HELD, IDLE, MANUAL, RECALLED, STOLEN, WAITING } from './claims.js'
import type { Cooling } from './cooling.js'
import type { Placement } from './placement.js'
import type { Settings } from './settings.js'
import { TopK } from './top-k.js'

/** An enemy that asks again within so many seconds keeps the time that it has waited. */
const WAIT_KEPT = 3

/** A multiple of the wait that ranks an enemy with priority before any score, and after a thief. */
const PRIORITY = -1e301

interface DirectorParts {
  readonly context: SystemContext
  readonly settings: Settings
  readonly targets: Table
  readonly claims: Claims
  readonly cooling: Cooling
  readonly placement: Placement
}

/** Takes back overdue tokens, and grants the free ones to the best-placed requesters. */
export class TokenAllocator {
  private readonly parts: DirectorParts
  private readonly waitBonus: number
  private readonly stealMargin: number
  private readonly best = new TopK()
  /** By target and pool: its first claim, its tokens that are out or cooling, and its requesters. */
  private firsts = new Int32Array(0)
  private used = new Int32Array(0)
  private requesters = new Int32Array(0)
  /** By claim, the next of its pool. */
  private next = new Int32Array(0)
  /** Paused holders whose token has been taken. */
  private readonly pausedHolders: number[] = []

  constructor(parts: DirectorParts, { waitBonus = 0.25, stealMargin = 0.75 }: DirectorOptions) {
    this.parts = parts
    this.waitBonus = checkedNumber('waitBonus', waitBonus, { min: 0 })
    this.stealMargin = checkedNumber('stealMargin', stealMargin, { min: 0, unlimited: true })
  }

  tick(dt: number): void {
    const { targets, claims, cooling } = this.parts
    cooling.tick(dt)
    this.age(dt)
    this.sortIntoPools()
    for (let pool = 0; pool < targets.count * claims.pools; pool++) if (this.requesters[pool]! > 0) this.allocate(pool)
    if (this.parts.settings.keepPlace > 0) this.noteRefusals()
    if (this.pausedHolders.length > 0) this.abortPausedHolders()
  }

  /** A tree keeps the token until its next turn has aborted the branch, so two attacks never share one. */
  revoke(at: number, state: number): void {
    const { claims, context } = this.parts
    const { data } = claims.table
    if (at < 0) return
    const was = claims.stateAt(at)
    if (was >= HELD) data[at + Claim.state] = Math.max(was, state)
    if (was >= HELD && data[at + Claim.owner] !== MANUAL) context.agents.wakeNow(claims.enemyAt(at))
    else if (state === STOLEN) claims.end(at)
    else claims.cancel(at)
  }

  /** A token that was set aside under the old counts must not start an attack beyond the new ones. */
  recount(changeCounts: () => void): void {
    const { claims, settings } = this.parts
    const before = settings.counts.slice()
    changeCounts()
    for (let at = 0; at < claims.limit; at += Claim.width) {
      const isCut = settings.counts[claims.poolAt(at)]! < before[claims.poolAt(at)]!
      if (isCut && claims.stateAt(at) === GRANTED) claims.table.data[at + Claim.state] = ASKED
    }
  }

  private age(dt: number): void {
    const { claims, targets, settings } = this.parts
    const { data, entities } = claims.table
    for (let row = claims.table.count - 1; row >= 0; row--) {
      let isForgotten = true
      for (let pool = 0; pool < claims.pools; pool++) {
        const at = claims.at(row, pool)
        const state = claims.stateAt(at)
        data[at + (state === WAITING ? Claim.waited : Claim.age)]! += dt
        if (data[at + Claim.target] !== 0 && state !== WAITING && state < HELD && settings.keepPlace > 0)
          data[at + Claim.waited]! += dt
        if (claims.isAway(at) && !this.keepsPlace(at)) claims.cancel(at)
        const isOverdue = state >= GRANTED && data[at + Claim.age]! >= settings.maxHolds[pool]! - CLOCK_SLACK
        if (state === IDLE && data[at + Claim.age]! > WAIT_KEPT && !claims.isAway(at)) data[at + Claim.waited] = 0
        if (state !== IDLE && (isOverdue || targets.rowOf(claims.targetAt(at) ?? -1) < 0)) this.revoke(at, RECALLED)
        if (claims.stateAt(at) === GRANTED && this.isPaused(at)) data[at + Claim.state] = WAITING
        if (claims.stateAt(at) >= STOLEN && this.isPaused(at)) this.pausedHolders.push(entities[row]!)
        isForgotten &&= claims.stateAt(at) === IDLE && data[at + Claim.waited] === 0 && !claims.isAway(at)
      }
      if (isForgotten) claims.table.remove(entities[row]!)
    }
  }

  private keepsPlace(at: number): boolean {
    const { claims, targets, settings } = this.parts
    const isInTime = claims.table.data[at + Claim.age]! <= settings.keepPlace + CLOCK_SLACK
    return isInTime && targets.rowOf(claims.targetAt(at) ?? -1) >= 0
  }

  /** It has waited for `keepPlace`, and so goes first and is not robbed. */
  private hasPriority(at: number): boolean {
    const { claims, settings } = this.parts
    return settings.keepPlace > 0 && claims.table.data[at + Claim.waited]! > settings.keepPlace + CLOCK_SLACK
  }

  private sortIntoPools(): void {
    const { claims, targets, cooling } = this.parts
    this.reserve(targets.count * claims.pools, claims.limit / Claim.width)
    const { firsts, used, requesters, next } = this
    for (let at = claims.limit - Claim.width; at >= 0; at -= Claim.width) {
      const row = targets.rowOf(claims.targetAt(at) ?? -1)
      if (row < 0 || (claims.isAway(at) && !this.hasPriority(at))) continue
      const pool = row * claims.pools + claims.poolAt(at)
      if (claims.stateAt(at) === ASKED) this.answer(at, WAITING)
      if (claims.stateAt(at) >= GRANTED) used[pool]!++
      else if (this.isPaused(at)) continue
      else requesters[pool]!++
      next[at / Claim.width] = firsts[pool]!
      firsts[pool] = at / Claim.width
    }
    for (let index = 0; index < cooling.count; index++) {
      const row = targets.rowOf(cooling.targetOf(index) ?? -1)
      if (row >= 0) used[row * claims.pools + cooling.poolOf(index)]!++
    }
  }

  private allocate(pool: number): void {
    const { claims, targets, settings, placement } = this.parts
    const first = this.firsts[pool]!
    const free = Math.min(settings.counts[pool % claims.pools]! - this.used[pool]!, this.requesters[pool]!) | 0
    if (free <= 0 && (this.stealMargin === Infinity || this.isTheftUnderWay(first) || free < 0)) return
    const members = claims.table.count
    placement.score(first, this.next, targets.entities[(pool / claims.pools) | 0]!)
    // A game's own score despawned somebody, so the chains are out of date until the next tick.
    if (claims.table.count !== members) this.requesters.fill(0)
    else if (free === 0) this.steal(first)
    else this.grant(first, free)
  }

  private grant(first: number, free: number): void {
    const { claims, placement } = this.parts
    const { best } = this
    const { data } = claims.table
    best.start(free)
    for (let claim = first; claim >= 0; claim = this.next[claim]!) {
      const at = claim * Claim.width
      if (claims.stateAt(at) > WAITING) continue
      const merit = placement.scores[claim]! + this.waitBonus * data[at + Claim.waited]!
      // Scores could swap two absent enemies to and fro, so that each came back to find the token kept for the other.
      const rank = this.hasPriority(at) ? PRIORITY * (1 + data[at + Claim.waited]!) : -merit
      best.rank = data[at + Claim.isThief] ? -Infinity : rank
      best.offer(claim)
    }
    for (let i = 0; i < best.size; i++) {
      const at = best.items[i]! * Claim.width
      // The token of an enemy that is away stays free.
      if (!claims.isAway(at)) this.answer(at, data[at + Claim.owner] === MANUAL ? HELD : GRANTED)
    }
  }

  private noteRefusals(): void {
    const { claims } = this.parts
    for (let at = 0; at < claims.limit; at += Claim.width) if (claims.stateAt(at) === WAITING) claims.refuse(at)
  }

  private answer(at: number, state: number): void {
    const { claims, context } = this.parts
    claims.table.data[at + Claim.state] = state
    claims.table.data[at + Claim.age] = 0
    context.agents.wakeNow(claims.enemyAt(at))
  }

  /** If no stolen token is still out, the theft was cancelled, and the thief becomes an ordinary requester again. */
  private isTheftUnderWay(first: number): boolean {
    const { claims } = this.parts
    const { next } = this
    for (let claim = first; claim >= 0; claim = next[claim]!)
      if (claims.stateAt(claim * Claim.width) >= STOLEN) return true
    for (let claim = first; claim >= 0; claim = next[claim]!) {
      if (claims.stateAt(claim * Claim.width) === WAITING) claims.table.data[claim * Claim.width + Claim.isThief] = 0
    }
    return false
  }

  /** One theft at a time: the best-placed requester from the worst-placed holder. */
  private steal(first: number): void {
    const { claims } = this.parts
    const { scores } = this.parts.placement
    const { data } = claims.table
    let thief = -1
    let victim = -1
    let weakest = Infinity
    for (let claim = first; claim >= 0; claim = this.next[claim]!) {
      const at = claim * Claim.width
      const state = claims.stateAt(at)
      if (state === WAITING && (thief < 0 || scores[claim]! > scores[thief]!)) thief = claim
      const merit = scores[claim]! + this.waitBonus * data[at + Claim.waited]!
      if (state !== HELD || data[at + Claim.isThief] !== 0 || merit >= weakest || this.hasPriority(at)) continue
      victim = claim
      weakest = merit
    }
    if (thief < 0 || victim < 0 || scores[thief]! <= weakest + this.stealMargin) return
    data[thief * Claim.width + Claim.isThief] = 1
    this.revoke(victim * Claim.width, STOLEN)
  }

  /** A paused agent has no turn in which to release its token. */
  private abortPausedHolders(): void {
    const { agents } = this.parts.context
    for (const entity of this.pausedHolders.splice(0)) {
      if (agents.isPaused(entity)) agents.abort(entity, 'its token was taken back while it was paused')
    }
  }

  private isPaused(at: number): boolean {
    const { context, claims } = this.parts
    return context.agents.isPaused(claims.enemyAt(at))
  }

  private reserve(pools: number, claims: number): void {
    if (this.next.length < claims) this.next = new Int32Array(2 * claims)
    if (this.firsts.length < pools) {
      this.firsts = new Int32Array(2 * pools)
      this.used = new Int32Array(2 * pools)
      this.requesters = new Int32Array(2 * pools)
    }
    this.firsts.fill(-1)
    this.used.fill(0)
    this.requesters.fill(0)
  }
}
