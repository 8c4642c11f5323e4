import { evaluate } from '../../compiler/evaluate.js'
import type { Copier } from '../../core/copier.js'
import type { Field } from '../../state/fields.js'
import { ArrayCopy } from './array-copy.js'
import { RowHasher } from './hashing.js'

/** A number that an object keeps in a property. */
export interface NumberProperty {
  readonly owner: object
  readonly name: string
  readonly field: Omit<Field, 'offset' | 'name'>
}

interface Transfer {
  read(row: Float64Array): void
  write(row: Float64Array): void
}

/** All the single numbers of the engine and its systems, as one row. */
export class NumbersCopier implements Copier<ArrayCopy> {
  private readonly row: Float64Array
  private readonly transfer: Transfer
  private readonly hasher: RowHasher

  constructor(properties: readonly NumberProperty[], mayGenerate: boolean) {
    this.row = new Float64Array(properties.length)
    this.transfer = mayGenerate ? generated(properties) : looped(properties)
    this.hasher = new RowHasher(properties.map(({ name, field }, offset) => ({ ...field, name, offset })))
  }

  save(into: ArrayCopy = new ArrayCopy()): ArrayCopy {
    this.transfer.read(this.row)
    into.save(this.row)
    return into
  }

  load({ data }: ArrayCopy): void {
    this.transfer.write(data as Float64Array)
  }

  hash(copy: ArrayCopy, handles: Float64Array): number {
    return this.hasher.hash(copy, 0, 1, handles)
  }
}

/**
 * V8 boxes a fraction that is read by a computed name, so each name is written out. Whole numbers go back as integers,
 * or V8 would change how it stores their property, and discard the code that uses it.
 */
function generated(properties: readonly NumberProperty[]): Transfer {
  const owners = Object.fromEntries(properties.map(({ owner }, i) => [`owner${i}`, owner]))
  const places = properties.map(({ name }, i) => `owner${i}[${JSON.stringify(name)}]`)
  const reads = places.map((place, i) => `row[${i}] = ${place};`)
  const writes = places.map(
    (place, i) => `x = row[${i}]; if (x === (x | 0) && 1 / x !== -1 / 0) ${place} = x | 0; else ${place} = x;`,
  )
  return evaluate(`return { read(row) { ${reads.join('')} }, write(row) { let x; ${writes.join('')} } }`, owners)
}

function looped(properties: readonly NumberProperty[]): Transfer {
  return {
    read(row) {
      for (const [i, { owner, name }] of properties.entries()) row[i] = Reflect.get(owner, name)
    },
    write(row) {
      for (const [i, { owner, name }] of properties.entries()) Reflect.set(owner, name, row[i])
    },
  }
}
