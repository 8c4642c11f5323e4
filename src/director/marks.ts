import { BoxTree } from '../spatial/box-tree.js'
import type { Plane } from '../spatial/plane.js'
import type { EntityHandles, Table } from '../system/index.js'
import { Claim, type Claims } from './claims.js'
import { FAVOURED, NearestSearch, PLAIN, RESTORED } from './nearest-search.js'
import { RankLimits } from './rank-limits.js'
import { ReachMap } from './reach-map.js'
import { TopK } from './top-k.js'

/** With no margin given, an aggressive enemy counts as this share of its distance away. */
const DEFAULT_HYSTERESIS = 0.9
/** Ranks a holder before everyone, so that an attack is not cancelled when another enemy comes nearer. */
const HOLDING = -1e300
/** For fewer targets than this, a pass over the crowd for each costs less than building an index. */
const WORTH_INDEXING = 6

interface MarkParts {
  readonly handles: EntityHandles
  /** A row is the handle of the enemy's target, or 0. */
  readonly enemies: Table
  readonly targets: Table
  readonly claims: Claims
  readonly position: Plane
}

/** Works out which target each enemy should have. Its three ways of searching give the same answer. */
export class Marks {
  /** By enemy row: the handle of the target that has marked it, and its rank with that target. The reader clears the handle. */
  data: Float64Array = new Float64Array(0)
  private readonly parts: MarkParts
  private readonly margin: number
  private readonly share: number
  private readonly best = new TopK()
  private readonly nearest: NearestSearch
  private readonly known: RankLimits
  private readonly reachMap = new ReachMap()
  /** Aggressive enemies rank by another rule, so they have a tree of their own. */
  private readonly aggressiveTree = new BoxTree()
  private readonly calmTree = new BoxTree()
  private readonly targetTree = new BoxTree()
  private aggressiveRows = new Int32Array(0)
  private calmRows = new Int32Array(0)
  private targetRows = new Int32Array(0)
  /** By target row, the first claim that holds a token against it; and by claim, the next. -1 ends a chain. */
  private firstHolders = new Int32Array(0)
  private nextHolders = new Int32Array(0)

  constructor(parts: MarkParts, margin: number | undefined) {
    this.parts = parts
    this.margin = margin ?? 0
    this.share = margin === undefined ? DEFAULT_HYSTERESIS : 1
    this.nearest = new NearestSearch(this.best, this.share, this.margin)
    this.known = new RankLimits(this.share, this.margin)
  }

  /** Each target marks so many enemies. */
  update(wanted: number): void {
    const { enemies, targets } = this.parts
    if (this.data.length < 2 * enemies.count) this.data = new Float64Array(2 * enemies.entities.length)
    if (wanted === 0 || enemies.count === 0) return
    if (targets.count < WORTH_INDEXING) this.scanEnemies(Math.min(wanted, enemies.count))
    else if (wanted < enemies.count) this.searchEnemies(wanted)
    else this.searchTargets()
  }

  private scanEnemies(wanted: number): void {
    const { targets } = this.parts
    for (let row = 0; row < targets.count; row++) {
      this.best.start(wanted)
      this.scanFor(targets.entities[row]!)
      this.markBest(targets.entities[row]!)
    }
  }

  private scanFor(target: number): void {
    const { best, margin, share } = this
    const { enemies, position, claims } = this.parts
    const { entities, data, count } = enemies
    const { x, y, heights } = position
    const targetX = x[target] ?? Number.NaN
    const targetY = y[target] ?? Number.NaN
    const targetHeight = heights === undefined ? 0 : (heights[target] ?? Number.NaN)
    for (let row = 0; row < count; row++) {
      const enemy = entities[row]!
      const dx = x[enemy]! - targetX
      const dy = y[enemy]! - targetY
      let squared = dx * dx + dy * dy
      if (heights !== undefined) squared += (heights[enemy]! - targetHeight) * (heights[enemy]! - targetHeight)
      const isAggressive = data[row] !== 0
      const mayGetIn = isAggressive || squared <= best.threshold * Math.abs(best.threshold)
      if (!mayGetIn || !(squared < Infinity) || enemy === target) continue
      best.rank = isAggressive ? Math.sqrt(squared) * share - margin : Math.sqrt(squared)
      if (isAggressive && claims.holdsAgainst(enemy, target)) best.rank = HOLDING
      best.offer(row)
    }
  }

  private searchEnemies(wanted: number): void {
    const { enemies, targets, position } = this.parts
    this.known.update(wanted, enemies, targets, position)
    this.indexEnemies()
    this.chainHolders()
    for (let row = 0; row < targets.count; row++) this.searchFor(row, wanted)
  }

  private indexEnemies(): void {
    const { enemies, targets, position } = this.parts
    const { entities, data, count } = enemies
    if (this.calmRows.length < count) {
      this.calmRows = new Int32Array(entities.length)
      this.aggressiveRows = new Int32Array(entities.length)
    }
    const { calmRows, aggressiveRows } = this
    let calm = 0
    for (let row = 0; row < count; row++) {
      if (data[row] === 0) calmRows[calm++] = row
      else aggressiveRows[row - calm] = row
    }
    const { reachMap } = this
    const isMapped = reachMap.draw(targets, this.known.limits, position)
    this.calmTree.rebuild(
      calmRows,
      isMapped ? reachMap.sift(calmRows, calm, entities, position) : calm,
      entities,
      position,
    )
    this.aggressiveTree.rebuild(aggressiveRows, count - calm, entities, position)
  }

  private chainHolders(): void {
    const { claims, targets } = this.parts
    const count = claims.limit / Claim.width
    if (this.firstHolders.length < targets.count) this.firstHolders = new Int32Array(2 * targets.count)
    if (this.nextHolders.length < count) this.nextHolders = new Int32Array(2 * count)
    const { firstHolders, nextHolders } = this
    firstHolders.fill(-1)
    for (let claim = 0; claim < count; claim++) {
      const row = this.heldRow(claim * Claim.width)
      if (row < 0) continue
      nextHolders[claim] = firstHolders[row]!
      firstHolders[row] = claim
    }
  }

  private searchFor(targetRow: number, wanted: number): void {
    const { nearest, best } = this
    const { enemies, targets, claims } = this.parts
    const target = targets.entities[targetRow]!
    if (!this.startAt(target, enemies, wanted)) return
    best.threshold = this.known.limits[targetRow]!
    for (let claim = this.firstHolders[targetRow]!; claim >= 0; claim = this.nextHolders[claim]!) {
      const enemy = claims.enemyAt(claim * Claim.width)
      const row = enemies.rowOf(enemy)
      if (row < 0 || enemies.data[row] === 0 || !nearest.skip(row)) continue
      if (this.rankAggressive(enemy, target, true)) best.offer(row)
    }
    nearest.search(this.aggressiveTree, FAVOURED)
    nearest.search(this.calmTree, PLAIN)
    this.known.remember(targetRow, best)
    this.markBest(target)
  }

  /** Every target marks every enemy, so each enemy only has to find its nearest target. */
  private searchTargets(): void {
    const { enemies, targets, position } = this.parts
    if (this.targetRows.length < targets.count) this.targetRows = targets.entities.map((_, row) => row)
    this.targetTree.rebuild(this.targetRows, targets.count, targets.entities, position)
    for (let row = 0; row < enemies.count; row++) this.chooseTarget(row)
  }

  private chooseTarget(row: number): void {
    const { best } = this
    const { enemies, targets, claims, handles } = this.parts
    const enemy = enemies.entities[row]!
    if (!this.startAt(enemy, targets, 1)) return
    const isAggressive = enemies.data[row] !== 0
    if (isAggressive) {
      const present = targets.rowOf(handles.entityOf(enemies.data[row]!) ?? -1)
      this.offerTarget(enemy, present, true)
      for (let pool = 0; pool < claims.pools; pool++)
        this.offerTarget(enemy, this.heldRow(claims.find(enemy, pool)), false)
    }
    this.nearest.search(this.targetTree, isAggressive ? RESTORED : PLAIN)
    if (best.size > 0) this.data[2 * row] = handles.handleOf(targets.entities[best.items[0]!]!)
  }

  private offerTarget(enemy: number, row: number, isPresent: boolean): void {
    const { best } = this
    if (row < 0 || !this.nearest.skip(row)) return
    const target = this.parts.targets.entities[row]!
    if (!this.rankAggressive(enemy, target, this.parts.claims.holdsAgainst(enemy, target))) return
    if (!isPresent) best.rank = (best.rank + this.margin) / this.share
    best.offer(row)
  }

  /** Begins a search of a table from an entity, which does not find itself. False if the entity is nowhere. */
  private startAt(entity: number, among: Table, wanted: number): boolean {
    const { nearest } = this
    nearest.start(wanted, among.count)
    if (among.rowOf(entity) >= 0) nearest.skip(among.rowOf(entity))
    return this.parts.position.read(entity, nearest.from)
  }

  /** Puts an aggressive enemy's rank with a target in `best.rank`. False if either is nowhere. */
  private rankAggressive(enemy: number, target: number, holds: boolean): boolean {
    const { x, y, heights } = this.parts.position
    const dx = x[enemy]! - x[target]!
    const dy = y[enemy]! - y[target]!
    const dh = heights === undefined ? 0 : heights[enemy]! - heights[target]!
    const distance = Math.sqrt(dx * dx + dy * dy + dh * dh)
    this.best.rank = holds ? HOLDING : distance * this.share - this.margin
    return distance < Infinity
  }

  /** The row of the target against which a claim holds a token, or -1. */
  private heldRow(at: number): number {
    const { claims, targets } = this.parts
    return claims.isHolding(at) ? targets.rowOf(claims.targetAt(at) ?? -1) : -1
  }

  /** An enemy that several targets mark turns to the nearest, with the same margin for the one that it has. */
  private markBest(target: number): void {
    const { data, margin, share } = this
    const { items, ranks, size } = this.best
    const { enemies, handles } = this.parts
    const handle = handles.handleOf(target)
    for (let i = 0; i < size; i++) {
      const row = items[i]!
      const present = enemies.data[row]!
      const rank = present === 0 || present === handle ? ranks[i]! : (ranks[i]! + margin) / share
      if (data[2 * row] !== 0 && data[2 * row + 1]! <= rank) continue
      data[2 * row] = handle
      data[2 * row + 1] = rank
    }
  }
}
