import type { Copier, HasCopier } from '../../core/copier.js'
import { describe, PicketError } from '../../core/errors.js'
import type { NumberArray } from '../../core/keys.js'
import { ArrayCopy } from './array-copy.js'
import { combine, hashArray } from './hashing.js'
import { hashValue, isPlain, ObjectCopy } from './object-copy.js'

/** Where the game keeps something. It is read anew each time, since the game may have put a larger array there. */
interface Place {
  readonly owner: Record<string, unknown>
  readonly name: string
  readonly path: string
}

/** What a game has named: typed arrays, walls, maps and plain data, in any lists and objects. */
export class GameColumns {
  readonly copiers: Copier[] = []
  /** Every array that has been named. */
  readonly arrays: Set<unknown> = new Set()

  add(path: string, columns: unknown): void {
    if (typeof columns !== 'object' || columns === null)
      throw new PicketError(`${path} must be a list or an object of arrays, got ${describe(columns)}`)
    this.visit({ owner: { columns }, name: 'columns', path })
  }

  private visit(place: Place): void {
    const { owner, name, path } = place
    const value = owner[name]
    if (this.arrays.has(value) || typeof value === 'function') return
    if (typeof value === 'object' && value !== null) this.arrays.add(value)
    if (isNumberArray(value)) this.copiers.push(new ColumnCopier(place))
    else if (hasCopier(value)) this.copiers.push(value.checkpointCopier())
    else if (typeof value === 'object' && value !== null && !isPlain(value)) {
      const kinds = 'a typed array of numbers, plain data, walls or a map'
      throw new PicketError(`${path} must be ${kinds}, got a ${value.constructor?.name}; add it as a snapshot part`)
    } else if (isPlain(value) && !isData(value, new Set())) {
      for (const inner of Object.keys(value)) this.visit({ owner: value, name: inner, path: `${path}.${inner}` })
    } else {
      this.copiers.push(new DataCopier(place))
      this.noteLists(value)
    }
  }

  private noteLists(data: unknown): void {
    if (!isPlain(data)) return
    for (const inner of Object.values(data)) {
      if (!isPlain(inner) || this.arrays.has(inner)) continue
      this.arrays.add(inner)
      this.noteLists(inner)
    }
  }
}

function isNumberArray(value: unknown): value is NumberArray {
  return ArrayBuffer.isView(value) && !/^Big|DataView/.test(value.constructor.name)
}

function hasCopier(value: unknown): value is HasCopier {
  return typeof value === 'object' && value !== null && 'checkpointCopier' in value
}

/** Whether it holds nothing but plain data. */
function isData(value: unknown, seen: Set<unknown>): boolean {
  if (typeof value !== 'object' || value === null || seen.has(value)) return true
  seen.add(value)
  return isPlain(value) && Object.values(value).every((inner) => isData(inner, seen))
}

class ColumnCopier implements Copier<ArrayCopy> {
  private readonly place: Place

  constructor(place: Place) {
    this.place = place
  }

  get data(): NumberArray {
    return this.place.owner[this.place.name] as NumberArray
  }

  save(into: ArrayCopy = new ArrayCopy()): ArrayCopy {
    if (!ArrayBuffer.isView(this.data)) throw new PicketError(`${this.place.path} is no longer a typed array`)
    into.save(this.data)
    return into
  }

  check({ data }: ArrayCopy): void {
    if (this.data?.constructor !== data.constructor || this.data.length < data.length)
      throw new PicketError(`${this.place.path} has become shorter, or of another type`)
  }

  load(copy: ArrayCopy): void {
    copy.load(this)
  }

  hash(copy: ArrayCopy): number {
    return hashArray(copy)
  }

  bytes(): number {
    return this.data.byteLength
  }
}

interface DataCopy {
  value: unknown
  readonly contents: ObjectCopy
}

class DataCopier implements Copier<DataCopy> {
  private readonly place: Place

  constructor(place: Place) {
    this.place = place
  }

  save(into: DataCopy = { value: undefined, contents: new ObjectCopy() }): DataCopy {
    const { owner, name, path } = this.place
    into.value = owner[name]
    into.contents.clear()
    into.contents.add(into.value, path)
    return into
  }

  load({ value, contents }: DataCopy): void {
    const { owner, name } = this.place
    if (!Object.is(owner[name], value)) Reflect.set(owner, name, value)
    contents.load()
  }

  hash({ value, contents }: DataCopy): number {
    return combine(hashValue(value), contents.hash())
  }

  bytes(): number {
    const value = this.place.owner[this.place.name]
    return Array.isArray(value) ? 16 * value.length : 0
  }
}
