import type { Copier } from '../../core/copier.js'
import { PicketError } from '../../core/errors.js'
import type { KeyType, NumberArray } from '../../core/keys.js'
import { warnOnce } from '../../core/warnings.js'
import { ArrayCopy } from './array-copy.js'
import { CodedValues } from './coded-values.js'
import { combine, hashArray, hashValue, NO_HANDLES } from './hashing.js'
import { writeFields, writeList } from './in-place.js'
import { hasCopier, isConstant, isObject, isPlain, isTypedArray } from './object-kinds.js'

/** By object: the last copy that met it, and its index there. Objects may be shared, or hold one another. */
const meetings = /* @__PURE__ */ new WeakMap<object, { stamp: number; index: number }>()
/** By frozen object: its hash if nothing in it can change, and otherwise null. */
const constants = /* @__PURE__ */ new WeakMap<object, number | null>()
let stamps = 0

const NOT_COPIED = -1
/** A longer chain of objects counts as ending here, so that hashing cannot overflow the stack. */
const MAX_HASH_DEPTH = 1000

/** The contents of a game's objects, to any depth. They are written back in place, so each keeps its identity. */
export class ObjectCopy {
  readonly coded: CodedValues = new CodedValues()
  /** About how much memory the copy takes. */
  bytes = 0
  private readonly objects: (object | undefined)[] = []
  /** By object, where its items end. A list has its elements there, and an object its names and values by turns. */
  private readonly ends: number[] = []
  private readonly items: unknown[] = []
  /** By item: the index of the object that it is. */
  private readonly links: number[] = []
  /** By object, for one that is not plain: its index in `arrays`, or as `~index` in `copiers`. */
  private readonly places: number[] = []
  private readonly arrays: ArrayCopy[] = []
  private readonly copiers: { readonly copier: Copier; copy: unknown }[] = []
  /** By object, once worked out. */
  private readonly hashes: (number | undefined)[] = []
  private readonly counts = { objects: 0, items: 0, arrays: 0, copiers: 0 }
  private readonly mode: 'copy' | 'measure' | 'constant'
  private stamp = 0

  /** The mode `measure` only adds up `bytes`, and `constant` looks into frozen objects too. */
  constructor(mode: ObjectCopy['mode'] = 'copy') {
    this.mode = mode
  }

  clear(): void {
    const { counts } = this
    for (let i = 0; i < counts.objects; i++) this.objects[i] = undefined
    for (let i = 0; i < counts.items; i++) this.items[i] = undefined
    this.coded.clear()
    this.bytes = counts.objects = counts.items = counts.arrays = counts.copiers = 0
    this.stamp = ++stamps
  }

  /** Returns its index, for `hash`. `what` names the value in a warning. */
  add(value: unknown, what: string, codec?: KeyType['codec']): number {
    if (!isObject(value) || codec === 'transient') return NOT_COPIED
    if (codec) {
      if (!this.has(value)) this.coded.add(value, codec)
      return this.note(value, NOT_COPIED)
    }
    let next = this.counts.objects
    const index = this.meet(value, what)
    for (; next < this.counts.objects; next++) this.read(next, what)
    return index
  }

  /** Adds the present contents of all that another copy would overwrite. Call it before any other copy is filled. */
  cover(other: ObjectCopy): void {
    for (let i = 0; i < other.counts.objects; i++) this.add(other.objects[i], 'the game')
  }

  /** Valid until another copy is filled. */
  has(value: object): boolean {
    return meetings.get(value)?.stamp === this.stamp
  }

  /** Throws if the copy cannot be loaded, and changes nothing. */
  check(): void {
    for (let i = 0; i < this.counts.objects; i++) {
      const object = this.objects[i]!
      if (isTypedArray(object) && object.length < this.arrays[this.places[i]!]!.length)
        throw new PicketError(`a ${object.constructor.name} has become shorter, or its buffer has been detached`)
    }
  }

  load(): void {
    const { items, ends, places } = this
    for (let i = 0; i < this.counts.objects; i++) {
      const object = this.objects[i]!
      const start = i === 0 ? 0 : ends[i - 1]!
      if (Array.isArray(object)) writeList(object, items, start, ends[i]!)
      else if (isPlain(object)) writeFields(object, items, start, ends[i]!)
      else if (places[i]! >= 0) (object as NumberArray).set(this.arrays[places[i]!]!.data)
      else this.copiers[~places[i]!]!.copier.load(this.copiers[~places[i]!]!.copy)
    }
  }

  /** By value: an object that is held twice counts as two equal ones do. */
  hash(index: number, depth = 0): number {
    const { hashes, items, links, ends, places } = this
    if (hashes[index] !== undefined || depth > MAX_HASH_DEPTH) return hashes[index] ?? 0
    if (!isPlain(this.objects[index]!)) {
      const place = places[index]!
      return place >= 0
        ? hashArray(this.arrays[place]!)
        : this.copiers[~place]!.copier.hash(this.copiers[~place]!.copy, NO_HANDLES)
    }
    // What an object that holds itself finds.
    hashes[index] = 0
    let hash = 1
    for (let i = index === 0 ? 0 : ends[index - 1]!; i < ends[index]!; i++) {
      const item = items[i]
      const constant = isObject(item) ? constants.get(item) : undefined
      hash = combine(hash, links[i]! >= 0 ? this.hash(links[i]!, depth + 1) : (constant ?? hashValue(item)))
    }
    hashes[index] = hash
    return hash
  }

  private note(value: object, index: number): number {
    const meeting = meetings.get(value)
    if (!meeting) meetings.set(value, { stamp: this.stamp, index })
    else if (meeting.stamp === this.stamp) return meeting.index
    else {
      meeting.stamp = this.stamp
      meeting.index = index
    }
    return index
  }

  private meet(value: object, what: string): number {
    if (this.has(value)) return meetings.get(value)!.index
    if (isPlain(value) ? this.mode !== 'constant' && isSkipped(value) : !isTypedArray(value) && !hasCopier(value)) {
      if (Object.isFrozen(value)) return NOT_COPIED
      const remedy = "freeze it if it never changes, or save it with a key's codec or a snapshot part"
      warnOnce(`${what} holds a ${value.constructor?.name}, whose contents a rewind leaves as they are; ${remedy}`)
      return this.note(value, NOT_COPIED)
    }
    const index = this.counts.objects++
    this.objects[index] = value
    this.hashes[index] = undefined
    this.places[index] = 0
    this.bytes += 64
    return this.note(value, index)
  }

  private read(index: number, what: string): void {
    const { counts } = this
    const object = this.objects[index]!
    if (Array.isArray(object)) for (let i = 0; i < object.length; i++) this.push(object[i], what)
    else if (isPlain(object)) {
      for (const name in object) {
        this.push(name, what)
        this.push(object[name], what)
      }
    } else if (isTypedArray(object)) {
      this.bytes += object.byteLength
      this.arrays[counts.arrays] ??= new ArrayCopy()
      if (this.mode === 'copy') this.arrays[counts.arrays]!.save(object)
      this.places[index] = counts.arrays++
    } else if (hasCopier(object)) {
      const copier = object.checkpointCopier()
      if (this.copiers[counts.copiers]?.copier !== copier) this.copiers[counts.copiers] = { copier, copy: undefined }
      const saved = this.copiers[counts.copiers]!
      saved.copy = copier.save(saved.copy)
      this.places[index] = ~counts.copiers++
    }
    this.ends[index] = counts.items
  }

  private push(item: unknown, what: string): void {
    const at = this.counts.items++
    this.items[at] = item
    this.links[at] = isObject(item) ? this.meet(item, what) : NOT_COPIED
    this.bytes += 24
  }
}

/** Whether it is frozen all the way down. Such data is not copied, and is read only once, for its hash. */
function isSkipped(value: object): boolean {
  if (!Object.isFrozen(value)) return false
  if (!constants.has(value)) {
    const copy = new ObjectCopy('constant')
    copy.clear()
    constants.set(value, isConstant(value) ? copy.hash(copy.add(value, '')) : null)
  }
  return constants.get(value) !== null
}
