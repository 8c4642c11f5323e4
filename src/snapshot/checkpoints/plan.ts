import type { Copier } from '../../core/copier.js'
import { warnOnce } from '../../core/warnings.js'
import { engineNumbers } from '../../runtime/declared.js'
import type { Runtime } from '../../runtime/runtime.js'
import type { SnapshotPart, SystemState } from '../../state/system-state.js'
import { collectionCopier } from './collections.js'
import { GameColumns } from './columns.js'
import { type NumberProperty, NumbersCopier } from './numbers.js'
import { PartCopier } from './parts.js'

const SAVED = { role: 'number' } as const
const SCRATCH = { role: 'scratch' } as const

const byName = <T>(items: Iterable<[string, T]>): [string, T][] => [...items].sort(([a], [b]) => (a < b ? -1 : 1))

/** All that a checkpoint holds besides the agents, for one set of systems and parts. */
export class CopyPlan {
  readonly systems: readonly SystemState[]
  /** In the order of loading, which is that of a snapshot's restore. */
  readonly copiers: readonly Copier[]
  private readonly runtime: Runtime
  private readonly partCount: number
  /** Undefined if a part of the game's may cover others. */
  private readonly namedArrays: ReadonlySet<unknown> | undefined

  constructor(runtime: Runtime, columns: object) {
    const systems = byName(runtime.systems)
    const named = new GameColumns()
    named.add('columns', columns)
    const partCopiers = (prefix: string, parts: ReadonlyMap<string, SnapshotPart>): Copier[] =>
      byName(parts).flatMap(([name, part]) => {
        if (part.checkpointColumns === undefined) return new PartCopier(prefix + name, part, runtime.handles)
        named.add(`snapshot part "${prefix}${name}": checkpointColumns`, part.checkpointColumns)
        return []
      })
    const systemParts = systems.flatMap(([name, { parts }]) => partCopiers(`${name}.`, parts))
    const gameParts = partCopiers('', runtime.parts)
    const collections = systems.flatMap(([, system]) => byName(system.collections).map(([, rows]) => rows))
    const numbers: NumberProperty[] = [
      ...Object.values(engineNumbers(runtime)).map(([owner, name]) => ({ owner, name, field: SAVED })),
      // An exit hook between ticks sees the last tick's `dt`.
      ...[runtime.clock, runtime.cursor].map((owner) => ({ owner, name: 'dt', field: SCRATCH })),
      ...collections.flatMap(({ numbers: owner, fields }) =>
        owner ? fields.map((field) => ({ owner, name: field.name, field })) : [],
      ),
    ]
    this.runtime = runtime
    this.systems = systems.map(([, system]) => system)
    this.partCount = runtime.parts.size
    this.copiers = [
      new NumbersCopier(numbers, runtime.backend === 'compiled'),
      ...collections.filter((rows) => !rows.numbers).map(collectionCopier),
      ...this.systems.flatMap(({ copiers }) => copiers),
      ...named.copiers,
      ...systemParts,
      { save() {}, load: () => this.afterRestore(), hash: () => 0 },
      ...gameParts,
    ]
    this.namedArrays = gameParts.length === 0 ? named.arrays : undefined
  }

  /** False once a system or a part has come or gone. */
  get isCurrent(): boolean {
    const { systems, runtime } = this
    for (let i = 0; i < systems.length; i++) if (systems[i]!.isDisposed) return false
    return runtime.systems.size === systems.length && runtime.parts.size === this.partCount
  }

  beforeSnapshot(): void {
    for (let i = 0; i < this.systems.length; i++) this.systems[i]!.hooks.beforeSnapshot?.()
  }

  warnOfUnnamedKeys(): void {
    const declared = this.systems.flatMap(({ collections }) => [...collections.values()].map(({ data }) => data))
    const isCovered = (array: unknown): boolean =>
      this.namedArrays?.has(array) !== false || declared.includes(array as never)
    for (const { name, type, columns } of this.runtime.blackboard.keys.values()) {
      if (!type && !columns.every(({ array }) => isCovered(array)))
        warnOnce(`key "${name}" is a column of the game's that "columns" does not name, so a rewind leaves it as it is`)
    }
  }

  private afterRestore(): void {
    for (let i = 0; i < this.systems.length; i++) this.systems[i]!.hooks.afterRestore?.()
  }
}
