import type { ColumnRef, KeySpec } from '../../state/key.js'
import { type Expr, element, type Link, type Op, run, type SourceWriter, type Typed } from '../ops.js'
import { type Read, type ReadContext, readerOf } from '../readers.js'
import { columnOf } from '../scope.js'

/** Writes a value to the agent's element of a column, as JavaScript would. */
export class ColumnWrite implements Typed {
  readonly is = 'typed'
  readonly key: KeySpec
  readonly column: Link<ColumnRef>
  readonly value: Expr

  constructor(key: KeySpec, index: number, value: Expr) {
    this.key = key
    this.column = columnOf(key, index)
    this.value = value
  }

  write(writer: SourceWriter): string {
    return `${writer.expr(element(this.column))} = ${writer.expr(this.value)}`
  }

  link(machine: ReadContext): Read {
    const [column, read] = [machine.resolve(this.column), readerOf(this.value, machine)]
    return (status) => {
      column.array[column.at.entity] = read(status)
      return 0
    }
  }
}

/** `index` says which of the key's columns. */
export function writeColumn(key: KeySpec, index: number, value: Expr): Op {
  return run(new ColumnWrite(key, index, value))
}
