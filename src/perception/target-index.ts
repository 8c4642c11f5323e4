import { CellIndex } from '../spatial/cell-index.js'
import type { Plane } from '../spatial/plane.js'
import type { Table } from '../system/index.js'
import { CellGroups } from './cell-groups.js'
import type { PerceptionParts } from './parts.js'
import type { Senses } from './profiles.js'

/** A profile shares the cells of one that sees further, if its own radius is at least this share of theirs. */
const LEAST_SHARE = 0.6

/**
 * The points that perceivers look at, by cell and team. Profiles of very different radii have cells of their own: in a
 * sniper's cells, a rat would find a crowd everywhere.
 */
export class TargetIndex {
  private readonly targets: Table
  private readonly position: Plane
  private readonly grids: CellGroups[] = []
  /** By grid: 1 once it has been rebuilt in this tick. */
  private readonly isFresh: Uint8Array
  /** By profile. */
  private readonly gridNumbers: Int32Array

  constructor({ position, teams, memories: { profiles } }: PerceptionParts, targets: Table) {
    this.targets = targets
    this.position = position
    this.isFresh = new Uint8Array(profiles.length)
    this.gridNumbers = new Int32Array(profiles.length)
    const sighted = profiles.filter(({ maxSeen }) => maxSeen > 0)
    for (const { number, radius } of sighted.sort((a, b) => b.radius - a.radius)) {
      if (radius < LEAST_SHARE * (this.grids.at(-1)?.index.cellSize ?? Infinity)) {
        const index = new CellIndex(radius)
        this.grids.push(new CellGroups(index, (a, b) => teams.of(index.entities[a]!) === teams.of(index.entities[b]!)))
      }
      this.gridNumbers[number] = this.grids.length - 1
    }
  }

  /** The targets may have moved. */
  expire(): void {
    this.isFresh.fill(0)
  }

  gridFor(senses: Senses): CellGroups {
    const number = this.gridNumbers[senses.number]!
    if (this.isFresh[number] === 0) this.rebuild(number)
    return this.grids[number]!
  }

  private rebuild(number: number): void {
    const { targets, position } = this
    const grid = this.grids[number]!
    grid.index.rebuild(targets.entities, targets.count, position.x, position.y, position.heights)
    if (grid.index.hasHeights) this.raise(grid.index)
    grid.reset()
    this.isFresh[number] = 1
  }

  private raise({ count, heights, ranks }: CellIndex): void {
    const { data } = this.targets
    for (let slot = 0; slot < count; slot++) heights[slot]! += data[ranks[slot]!]!
  }
}
