import type { ColumnRef } from '../../state/key.js'
import { type Expr, element, type Link, type Op, run, type SourceWriter, type Typed } from '../ops.js'
import { type Read, type ReadContext, readerOf } from '../readers.js'

/** Writes a value to the agent's element of a column, as JavaScript would. */
class Store implements Typed {
  readonly is = 'typed'
  readonly column: Link<ColumnRef>
  readonly value: Expr

  constructor(column: Link<ColumnRef>, value: Expr) {
    this.column = column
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

export function store(column: Link<ColumnRef>, value: Expr): Op {
  return run(new Store(column, value))
}
