import type { Json } from '../../core/data.js'
import { hashOf } from '../../core/hash.js'
import type { KeyType } from '../../core/keys.js'
import { warnOnce } from '../../core/warnings.js'
import { combine, hashText } from './hashing.js'

type Codec = Exclude<KeyType['codec'], 'transient' | undefined>

export function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false
  const prototype = Object.getPrototypeOf(value)
  return prototype === Object.prototype || prototype === null || Array.isArray(value)
}

/** By object, the last copy that met it. Objects may be shared, or hold one another. */
const metBy = /* @__PURE__ */ new WeakMap<object, number>()
let copies = 0

const fractionBytes = /* @__PURE__ */ new ArrayBuffer(8)
const fraction = /* @__PURE__ */ new Float64Array(fractionBytes)
const fractionWords = /* @__PURE__ */ new Int32Array(fractionBytes)

/** The contents of plain objects and lists, to any depth. They are written back in place, so each keeps its identity. */
export class ObjectCopy {
  private readonly objects: Record<string, unknown>[] = []
  /** By object, where its items end. A list has its elements there, and an object its names and values by turns. */
  private readonly ends: number[] = []
  private readonly items: unknown[] = []
  private objectCount = 0
  private itemCount = 0
  private stamp = 0
  private coded: { readonly value: object; readonly codec: Codec; readonly data: Json }[] = []
  /** As of the last `load`: the new objects that codecs made, by the one that each stands for. */
  private replacements: Map<unknown, unknown> | undefined

  clear(): void {
    if (this.objectCount > 0) {
      this.objects.fill(this.objects[0]!, 0, this.objectCount)
      this.items.fill(undefined, 0, this.itemCount)
    }
    if (this.coded.length > 0) this.coded = []
    this.objectCount = this.itemCount = 0
    this.stamp = ++copies
  }

  /** `what` names the value in a warning. */
  add(value: unknown, what: string, codec?: KeyType['codec']): void {
    if (typeof value !== 'object' || value === null || codec === 'transient') return
    if (!codec) {
      let next = this.objectCount
      for (this.meet(value, what); next < this.objectCount; next++) this.read(next, what)
    } else if (this.isNew(value)) this.coded.push({ value, codec, data: structuredClone(codec.save(value)) as Json })
  }

  /** Runs the game's codecs, which may throw, and changes nothing. */
  prepare(): void {
    this.replacements = undefined
    for (let i = 0; i < this.coded.length; i++) {
      const { value, codec, data } = this.coded[i]!
      if (hashOf(codec.save(value)) === hashOf(data)) continue
      this.replacements ??= new Map()
      this.replacements.set(value, codec.load(structuredClone(data)))
    }
  }

  load(): void {
    const { objects, ends } = this
    for (let i = 0; i < this.objectCount; i++) {
      const object = objects[i]!
      const start = i === 0 ? 0 : ends[i - 1]!
      if (Object.isFrozen(object)) continue
      if (Array.isArray(object)) this.writeList(object, start, ends[i]!)
      else this.writeFields(object, start, ends[i]!)
    }
  }

  /** What a key that held this value is to hold now. */
  restored(value: unknown): unknown {
    return this.replacements?.has(value) ? this.replacements.get(value) : value
  }

  hash(): number {
    let hash = 0
    for (let i = 0; i < this.objectCount; i++) hash = combine(hash, this.ends[i]!)
    for (let i = 0; i < this.itemCount; i++) hash = combine(hash, hashValue(this.items[i]))
    return hash
  }

  private isNew(value: object): boolean {
    if (metBy.get(value) === this.stamp) return false
    metBy.set(value, this.stamp)
    return true
  }

  private meet(value: object, what: string): void {
    if (!this.isNew(value) || Object.isFrozen(value)) return
    if (isPlain(value)) this.objects[this.objectCount++] = value
    else {
      const remedy = "freeze it if it never changes, or give key.object a codec or 'transient'"
      warnOnce(`${what} holds a ${value.constructor?.name}, whose contents a rewind leaves as they are; ${remedy}`)
    }
  }

  private read(index: number, what: string): void {
    const object = this.objects[index]!
    if (Array.isArray(object)) for (let i = 0; i < object.length; i++) this.push(object[i], what)
    else {
      for (const name in object) {
        this.items[this.itemCount++] = name
        this.push(object[name], what)
      }
    }
    this.ends[index] = this.itemCount
  }

  private push(item: unknown, what: string): void {
    this.items[this.itemCount++] = item
    if (typeof item === 'object' && item !== null) this.meet(item, what)
  }

  private writeList(list: unknown[], start: number, end: number): void {
    if (list.length !== end - start) list.length = end - start
    for (let i = start; i < end; i++) if (!Object.is(list[i - start], this.items[i])) list[i - start] = this.items[i]
  }

  private writeFields(object: Record<string, unknown>, start: number, end: number): void {
    const { items } = this
    // The order of its names is state too, so from the first that differs they are all put in again.
    let same = start
    let differs = false
    for (const name in object) {
      differs ||= same === end || items[same] !== name
      if (differs) Reflect.deleteProperty(object, name)
      else same += 2
    }
    for (let i = start; i < end; i += 2) {
      const name = items[i] as string
      const value = items[i + 1]
      if (i >= same)
        Reflect.defineProperty(object, name, { value, writable: true, enumerable: true, configurable: true })
      else if (!Object.is(object[name], value)) Reflect.set(object, name, value)
    }
  }
}

/** An object counts only by its contents, which are hashed apart. */
export function hashValue(value: unknown): number {
  if (typeof value === 'string') return hashText(value)
  if (typeof value === 'boolean') return value ? 1 : 2
  if (typeof value !== 'number') return value === undefined ? 0 : value === null ? 3 : 4
  if (Number.isNaN(value)) return 5
  fraction[0] = value
  return combine(fractionWords[0]! + 6, fractionWords[1]!)
}

/** A copy of a list of references. */
export class ListCopy {
  readonly items: unknown[] = []

  save(list: ArrayLike<unknown>): void {
    const { items } = this
    if (items.length !== list.length) items.length = list.length
    for (let i = 0; i < list.length; i++) items[i] = list[i]
  }

  load(list: unknown[], objects?: ObjectCopy): void {
    const { items } = this
    if (list.length !== items.length) list.length = items.length
    for (let i = 0; i < items.length; i++) list[i] = objects ? objects.restored(items[i]) : items[i]
  }
}
