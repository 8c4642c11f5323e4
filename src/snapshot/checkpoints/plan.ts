import type { Copier } from '../../core/copier.js'
import { engineNumbers } from '../../runtime/declared.js'
import type { Runtime } from '../../runtime/runtime.js'
import type { SnapshotPart, SystemState } from '../../state/system-state.js'
import { byName } from '../systems.js'
import { collectionCopier } from './collections.js'
import { type NumberProperty, NumbersCopier } from './numbers.js'
import { checkColumns } from './object-kinds.js'
import { PartCopier } from './parts.js'

const SAVED = { role: 'number' } as const
const SCRATCH = { role: 'scratch' } as const

/** All that a checkpoint holds besides the agents and objects, for one set of systems and parts. */
export class CopyPlan {
  /** In the order of loading, which is that of a snapshot's restore. */
  readonly copiers: readonly Copier[]
  /** The game's columns, and those of the parts that name theirs. */
  readonly columns: object[]
  private readonly runtime: Runtime
  private readonly systems: readonly SystemState[]
  private readonly partCount: number

  constructor(runtime: Runtime, columns: object) {
    const systems = byName(runtime.systems)
    checkColumns('columns', columns)
    this.columns = [columns]
    const partCopiers = (prefix: string, parts: ReadonlyMap<string, SnapshotPart>): Copier[] =>
      byName(parts).flatMap(([name, part]) => {
        if (part.checkpointColumns === undefined) return new PartCopier(prefix + name, part, runtime.handles)
        this.columns.push(part.checkpointColumns)
        checkColumns(`snapshot part "${prefix}${name}": checkpointColumns`, part.checkpointColumns)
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
      ...systemParts,
      { save() {}, load: () => this.afterRestore(), hash: () => 0 },
      ...gameParts,
    ]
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

  private afterRestore(): void {
    for (let i = 0; i < this.systems.length; i++) this.systems[i]!.hooks.afterRestore?.()
  }
}
