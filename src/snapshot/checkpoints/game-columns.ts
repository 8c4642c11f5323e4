import { warnOnce } from '../../core/warnings.js'
import type { Runtime } from '../../runtime/runtime.js'
import type { ColumnRef, Key } from '../../state/key.js'
import type { ObjectCopy } from './object-copy.js'

/** The game's columns that Picket writes: the blackboard's, whose `rebind` a rewind undoes, and the systems'. */
export class GameColumns {
  private readonly runtime: Runtime
  private readonly columns: { readonly key: Key; readonly column: ColumnRef; hasWarned: boolean }[]

  constructor(runtime: Runtime) {
    const keys = [...runtime.blackboard.keys.values()].filter(({ type }) => !type)
    this.runtime = runtime
    this.columns = keys.flatMap((key) => key.columns.map((column) => ({ key, column, hasWarned: false })))
  }

  get arrays(): object[] {
    return [...this.columns.map(({ column }) => column.array), ...this.written().flatMap(([, arrays]) => arrays)]
  }

  /** Call it right after the game's columns have been added to `contents`. It allocates. */
  checkWritten(contents: ObjectCopy): void {
    // `save` warns of the blackboard's columns, under their key's name.
    const seen = new Set<object>(this.columns.map(({ column }) => column.array))
    for (const [what, arrays] of this.written()) {
      if (arrays.some((array) => !contents.has(array) && !seen.has(array))) warnUnnamed(what)
      for (const array of arrays) seen.add(array)
    }
  }

  /** Call it right after the game's columns have been added to `contents`. One that is not among them is left alone. */
  save(bound: (ColumnRef['array'] | undefined)[], contents: ObjectCopy): void {
    for (let i = 0; i < this.columns.length; i++) {
      const one = this.columns[i]!
      const isNamed = contents.has(one.column.array)
      bound[i] = isNamed ? one.column.array : undefined
      if (isNamed || one.hasWarned) continue
      one.hasWarned = true
      if (!this.isDeclared(one.column.array)) warnUnnamed(`key "${one.key.name}"`)
    }
  }

  load(bound: readonly (ColumnRef['array'] | undefined)[]): void {
    for (let i = 0; i < bound.length; i++) {
      const { key, column } = this.columns[i]!
      if (bound[i] === undefined || bound[i] === column.array) continue
      column.array = bound[i]!
      this.runtime.blackboard.link(key)
    }
  }

  private written(): [what: string, arrays: readonly object[]][] {
    return [...this.runtime.systems].flatMap(([system, { writtenColumns }]) =>
      Array.from(writtenColumns, ([option, arrays]): [string, readonly object[]] => [
        `the ${system}'s "${option}"`,
        arrays(),
      ]),
    )
  }

  private isDeclared(array: unknown): boolean {
    const collections = [...this.runtime.systems.values()].flatMap((system) => [...system.collections.values()])
    return collections.some(({ data }) => data === array)
  }
}

function warnUnnamed(what: string): void {
  warnOnce(
    `${what} has a column that "columns" does not name, so a rewind leaves it as it is, unless a snapshot part restores it. Add it to "columns", or to that part's "checkpointColumns"`,
  )
}
