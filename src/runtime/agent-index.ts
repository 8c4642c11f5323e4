import { capacityFor, resized } from '../core/arrays.js'
import type { Group } from './group.js'
import { VACANT } from './rows.js'

/** Trees with agents at one time, which keeps a group's id to two bytes an entity. */
export const MAX_GROUPS = 65_535

/** Which row of which group each agent has. Rows move only in `compact`, so that a leaf may add and remove anyone. */
export class AgentIndex {
  /** In tick order. */
  readonly groups: Group[] = []
  size = 0
  readonly byId: (Group | undefined)[] = [undefined]
  private readonly withVacancies: Group[] = []
  groupIds: Uint16Array = new Uint16Array(0)
  rowNumbers: Int32Array = new Int32Array(0)

  groupOf(entity: number): Group | undefined {
    return this.byId[this.groupIds[entity] ?? 0]
  }

  rowOf(entity: number): number {
    return this.rowNumbers[entity]!
  }

  insert(entity: number, group: Group): void {
    if (entity >= this.groupIds.length) {
      this.groupIds = resized(this.groupIds, capacityFor(entity + 1))
      this.rowNumbers = resized(this.rowNumbers, this.groupIds.length)
    }
    if (group.id === 0) {
      const free = this.byId.indexOf(undefined, 1)
      group.id = free < 0 ? this.byId.length : free
      group.due = 0
      this.byId[group.id] = group
      this.groups.push(group)
    }
    this.groupIds[entity] = group.id
    this.rowNumbers[entity] = group.rows.append(entity)
    this.size++
  }

  remove(entity: number): void {
    const group = this.groupOf(entity)!
    const row = this.rowOf(entity)
    group.rows.entities[row] = VACANT
    if (group.vacancies.push(row) === 1) this.withVacancies.push(group)
    this.groupIds[entity] = 0
    this.size--
  }

  /** A program checks with the scheduler before each turn of a flagged agent. */
  setFlag(entity: number, isFlagged: boolean): void {
    this.groupOf(entity)!.rows.entities[this.rowOf(entity)] = isFlagged ? ~entity : entity
  }

  /** Every agent, or one group's, in tick order. */
  entities(groups: readonly Group[] = this.groups): number[] {
    const entities: number[] = []
    for (const { rows } of groups) {
      for (let row = 0; row < rows.count; row++) if (rows.entities[row] !== VACANT) entities.push(rows.entityAt(row))
    }
    return entities
  }

  compact(): void {
    for (let group = this.withVacancies.pop(); group; group = this.withVacancies.pop()) {
      const { rows, vacancies } = group
      for (let row = vacancies.pop(); row !== undefined; row = vacancies.pop()) {
        while (row < rows.count && rows.entities[row] === VACANT) rows.fillFromLast(row)
        if (row < rows.count) this.rowNumbers[rows.entityAt(row)] = row
      }
      if (rows.count > 0) continue
      this.groups.splice(this.groups.indexOf(group), 1)
      this.byId[group.id] = undefined
      group.id = 0
    }
  }
}
