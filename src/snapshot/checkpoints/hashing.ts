// Each number adds a term that depends on its place, and a zero adds nothing. So an array's spare room does not count.
import { ENTITY_LIMIT } from '../../core/arrays.js'
import { mix } from '../../core/random.js'
import type { Field } from '../../state/fields.js'
import { GONE } from '../format.js'
import { ArrayCopy, atLeast } from './array-copy.js'

/** It is even, so that every place's multiplier stays odd, and no change to one number can vanish. */
const PLACE_STEP = 0x3c6ef372
const FIRST_PLACE = 0x2545f491
const HIGH_MIXER = 0x2c1b3c6d
/** NaN has many bit patterns, and engines differ in which they make. */
const ANY_NAN = 0x1234567

/** Adds a part's hash to that of the parts before it. */
export function combine(hash: number, part: number): number {
  return mix((Math.imul(hash, HIGH_MIXER) + part) | 0)
}

export function hashText(text: string): number {
  let hash = text.length
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193)
  return hash
}

function term(word: number, place: number): number {
  const product = Math.imul(word ^ (word >>> 15), place)
  return product ^ (product >>> 16)
}

/** A whole array of plain numbers. */
export function hashArray(copy: ArrayCopy): number {
  const { data, words } = copy
  if (data instanceof Float64Array) return SINGLE.hash(copy, 0, copy.length)
  const isFloat = data instanceof Float32Array
  let sum = 0
  for (let i = 0, place = FIRST_PLACE; i < words.length; i++, place = (place + PLACE_STEP) | 0) {
    const word = words[i]!
    sum = (sum + term(isFloat && (word & 0x7fffffff) > 0x7f800000 ? ANY_NAN : word, place)) | 0
  }
  return sum
}

/** Narrower arrays are widened into this, so that one loop serves them all and sees one type. */
const wide = /* @__PURE__ */ new ArrayCopy()

function widened(copy: ArrayCopy): ArrayCopy {
  if (copy.data instanceof Float64Array) return copy
  const data = atLeast(wide.data, copy.data.length)
  if (data !== wide.data) Object.assign(wide, { data, words: new Int32Array(data.buffer) })
  data.set(copy.data)
  return wide
}

const NO_HANDLES = /* @__PURE__ */ new Float64Array(0)

/** Hashes rows by their fields, leaving out what a snapshot does. */
export class RowHasher {
  private readonly width: number
  private readonly plain: Int32Array
  private readonly entities: Int32Array
  /** Lists of names that grow in the order of first use, which a mispredicted frame can change. */
  private readonly named: readonly Field[]
  private readonly gone: number

  /** `gone` is what a removed entity counts as. */
  constructor(fields: readonly Field[], gone: number = GONE) {
    const offsets = (test: (field: Field) => boolean): Int32Array =>
      Int32Array.from(fields.filter(test), ({ offset }) => offset)
    this.width = fields.length
    this.plain = offsets(({ role, grows }) => role !== 'scratch' && role !== 'entity' && !grows)
    this.entities = offsets(({ role }) => role === 'entity')
    this.named = fields.filter(({ grows }) => grows)
    this.gone = gone
  }

  /** `count` rows from `first`, or those listed in `rows`. An entity counts by its id, and not by its generation. */
  hash(copy: ArrayCopy, first: number, count: number, handles: Float64Array = NO_HANDLES, rows?: Int32Array): number {
    const { width, plain, entities, named } = this
    const { length } = copy
    const { data, words } = widened(copy)
    const values = data as Float64Array
    let sum = 0
    for (let index = 0; index < count; index++) {
      const at = (rows === undefined ? first + index : rows[index]!) * width
      if (at >= length) continue
      let place = (FIRST_PLACE + Math.imul(Math.imul(index, width), PLACE_STEP)) | 0
      for (let i = 0; i < plain.length; i++, place = (place + PLACE_STEP) | 0) {
        const cell = at + plain[i]!
        const high = words[2 * cell + 1]!
        let word = (words[2 * cell]! + Math.imul(high ^ (high >>> 16), HIGH_MIXER)) | 0
        if ((high & 0x7ff00000) === 0x7ff00000 && Number.isNaN(values[cell])) word = ANY_NAN
        sum = (sum + term(word, place)) | 0
      }
      for (let i = 0; i < entities.length; i++, place = (place + PLACE_STEP) | 0) {
        const handle = values[at + entities[i]!]!
        if (handle === 0) continue
        const id = handle & (ENTITY_LIMIT - 1)
        sum = (sum + term(id < handles.length && handles[id] === handle ? id + 1 : this.gone, place)) | 0
      }
      for (let i = 0; i < named.length; i++, place = (place + PLACE_STEP) | 0) {
        const { offset, oneOf } = named[i]!
        sum = (sum + term(hashText(oneOf![values[at + offset]! | 0] ?? ''), place)) | 0
      }
    }
    return sum
  }
}

const SINGLE = /* @__PURE__ */ new RowHasher([{ name: 'value', offset: 0, role: 'number' }])

/** The first `count` ids of a list. */
export function hashIds(ids: Int32Array, count: number): number {
  let sum = count
  for (let i = 0, place = FIRST_PLACE; i < count; i++, place = (place + PLACE_STEP) | 0) {
    sum = (sum + term(ids[i]! + 1, place)) | 0
  }
  return sum
}
