import type { KeyColumn } from '../../spatial/axes.js'
import type { NodeContext } from '../../system/index.js'

/**
 * A parameter's number, or its boolean as 0 or 1. All nodes of a type share their code, which would be megamorphic if it
 * read their `params` objects.
 */
export class NumberParam {
  private readonly column: KeyColumn | undefined
  private readonly isShared: boolean
  private readonly constant: number = Number.NaN

  /** `fallback` stands in for a parameter that was left out. */
  constructor(node: NodeContext<{ readonly [name: string]: unknown }>, name: string, fallback: number = Number.NaN) {
    const key = node.key(name)
    this.column = key?.columns[0]
    this.isShared = key?.isShared === true
    if (!key) this.constant = Number(node.params[name] ?? fallback)
  }

  of(agent: number): number {
    const { column } = this
    return column ? column.array[this.isShared ? 0 : agent]! : this.constant
  }
}

/** Whether an optional parameter has a constant or a key. */
export function isGiven(node: NodeContext<{ readonly [name: string]: unknown }>, name: string): boolean {
  return node.key(name) !== undefined || node.params[name] !== undefined
}
