import { isRecord } from '../core/data.js'
import { describe, PicketError } from '../core/errors.js'
import type { SystemContext } from '../system/index.js'
import { CellIndex } from './cell-index.js'
import type { Plane } from './plane.js'

/** Named sets of entities, such as `{ players: () => query(world, [Player]) }`. */
export type EntitySets = Readonly<Record<string, () => ArrayLike<number>>>

export function indexedSets(
  context: SystemContext,
  position: Plane,
  sets: EntitySets = {},
): ReadonlyMap<string, IndexedSet> {
  if (!isRecord(sets)) throw new PicketError(`sets must be an object of functions, got ${describe(sets)}`)
  return new Map(Object.entries(sets).map(([name, list]) => [name, new IndexedSet(context, position, name, list)]))
}

/** One of the game's sets, indexed by position when it is first needed. */
export class IndexedSet {
  private readonly context: SystemContext
  private readonly position: Plane
  private readonly name: string
  private readonly list: () => ArrayLike<number>
  private readonly radii: number[] = []
  private index: CellIndex | undefined
  private indexedAt = -1
  /** By entity, as of the index. Absent until `track` is called. */
  private handles: number[] | undefined

  constructor(context: SystemContext, position: Plane, name: string, list: () => ArrayLike<number>) {
    if (typeof list !== 'function') {
      throw new PicketError(`set ${describe(name)} must be a function that lists entities, got ${describe(list)}`)
    }
    this.context = context
    this.position = position
    this.name = name
    this.list = list
  }

  /** Says that this radius will be asked for, which helps to choose the size of a cell. */
  expect(radius: number): this {
    if (radius > 0 && radius < Infinity) this.radii.push(radius)
    return this
  }

  /** Lets `has` tell a member from a new entity that has reused its id. That costs a handle for every member. */
  track(): this {
    if (!this.handles) this.indexedAt = -1
    this.handles ??= []
    return this
  }

  /** The index, which is rebuilt when `moment`, such as a tick's number, differs from the last. */
  at(moment: number): CellIndex {
    if (this.indexedAt !== moment) this.rebuild()
    this.indexedAt = moment
    return this.index!
  }

  /** Whether an indexed member still exists. Agents do, and so need no handle. */
  has(entity: number): boolean {
    const { entities, agents } = this.context
    if (this.handles) return entities.live(this.handles[entity]!) !== 0
    return agents.has(entity) || entities.handleOf(entity) !== 0
  }

  private rebuild(): void {
    const { list, handles, position, radii } = this
    const members = list()
    if (typeof members?.length !== 'number') {
      throw new PicketError(`set ${describe(this.name)} must give a list of entities, but gave ${describe(members)}`)
    }
    this.index ??= new CellIndex(radii.length === 0 ? 1 : Math.sqrt(Math.min(...radii)) * Math.sqrt(Math.max(...radii)))
    this.index.rebuild(members, members.length, position.x, position.y, position.heights)
    if (handles)
      for (let i = 0; i < members.length; i++) handles[members[i]!] = this.context.entities.handleOf(members[i]!)
  }
}
