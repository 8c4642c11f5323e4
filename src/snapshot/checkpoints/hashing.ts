// Each row adds a term that depends on its place, and one of zeros adds nothing. So an array's spare room does not count.
import { ENTITY_LIMIT } from '../../core/arrays.js'
import { mix } from '../../core/random.js'
import type { Field } from '../../state/fields.js'
import { GONE } from '../format.js'
import { ArrayCopy } from './array-copy.js'

/** It is even, so that every place's multiplier stays odd, and no change to one number can vanish. */
const PLACE_STEP = 0x3c6ef372
const FIRST_PLACE = 0x2545f491
const MIXER = 0x2c1b3c6d
/** NaN has many bit patterns, and engines differ in which they make. */
const ANY_NAN = 0x1234567

/** Adds a part's hash to that of the parts before it. */
export function combine(hash: number, part: number): number {
  return mix((Math.imul(hash, MIXER) + part) | 0)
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
  if (wide.data.length < copy.data.length) wide.grow(copy.data.length)
  wide.data.set(copy.data)
  return wide
}

export const NO_HANDLES: Float64Array = /* @__PURE__ */ new Float64Array(0)

/** Hashes rows by their fields, leaving out what a snapshot does. */
export class RowHasher {
  private readonly width: number
  /** Where each run of plain numbers starts and ends. A loop over a run is twice as fast as one over fields. */
  private readonly runs: Int32Array
  private readonly entities: Int32Array
  /** Their names are numbered in order of first use, which a mispredicted frame can change. */
  private readonly named: readonly Field[]
  private readonly gone: number

  /** `gone` is what a removed entity counts as. */
  constructor(fields: readonly Field[], gone: number = GONE) {
    const isPlain = (field?: Field): boolean =>
      !!field && field.role !== 'scratch' && field.role !== 'entity' && !field.grows
    const edges = Array.from({ length: fields.length + 1 }, (_, at) => at)
    this.width = fields.length
    this.runs = Int32Array.from(edges.filter((at) => isPlain(fields[at]) !== isPlain(fields[at - 1])))
    this.entities = Int32Array.from(edges.filter((at) => fields[at]?.role === 'entity'))
    this.named = fields.filter(({ grows }) => grows)
    this.gone = gone
  }

  /**
   * `count` rows from `first`; or those that `rows` lists; or rows of different lengths, which stop at `ends`.
   * An entity counts by its id, since its generation depends on when somebody first asked for a handle.
   */
  hash(
    copy: ArrayCopy,
    first: number,
    count: number,
    handles: Float64Array = NO_HANDLES,
    rows?: Int32Array,
    ends?: Int32Array,
  ): number {
    const { width, runs, entities, named } = this
    const { length } = copy
    if (length === 0 || runs.length + entities.length + named.length === 0) return 0
    const { data, words } = widened(copy)
    const values = data as Float64Array
    let sum = 0
    for (let index = 0, end = 0; index < count; index++) {
      const start = ends !== undefined ? end : (rows !== undefined ? rows[index]! : first + index) * width
      end = ends !== undefined ? ends[index]! : start + width
      if (end > length) continue
      let hash = 0
      for (let run = 0; run < runs.length && start + runs[run]! < end; run += 2) {
        const last = 2 * Math.min(end, start + runs[run + 1]!)
        for (let at = 2 * (start + runs[run]!); at < last; at += 2) {
          const high = words[at + 1]!
          if ((high & 0x7ff00000) === 0x7ff00000 && Number.isNaN(values[at >> 1])) hash = next(hash, ANY_NAN)
          else hash = (next(hash, words[at]!) + high) | 0
        }
      }
      for (let i = 0; i < entities.length && start + entities[i]! < end; i++) {
        const handle = values[start + entities[i]!]!
        const id = handle & (ENTITY_LIMIT - 1)
        hash = next(hash, handle === 0 ? 0 : id < handles.length && handles[id] === handle ? id + 1 : this.gone)
      }
      for (let i = 0; i < named.length && start + named[i]!.offset < end; i++) {
        const { offset, oneOf } = named[i]!
        hash = next(hash, hashText(oneOf![values[start + offset]! | 0] ?? ''))
      }
      sum = (sum + term(hash, (FIRST_PLACE + Math.imul(index, PLACE_STEP)) | 0)) | 0
    }
    return sum
  }
}

function next(hash: number, word: number): number {
  return Math.imul(((hash << 13) | (hash >>> 19)) ^ word, MIXER)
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

const fractionBytes = /* @__PURE__ */ new ArrayBuffer(8)
const fraction = /* @__PURE__ */ new Float64Array(fractionBytes)
const fractionWords = /* @__PURE__ */ new Int32Array(fractionBytes)

/** For plain data. All functions and objects count alike. */
export function hashValue(value: unknown): number {
  if (typeof value === 'string') return hashText(value)
  if (typeof value === 'boolean') return value ? 1 : 2
  if (typeof value !== 'number') return value === undefined ? 0 : value === null ? 3 : 4
  if (Number.isNaN(value)) return 5
  fraction[0] = value
  return combine(fractionWords[0]! + 6, fractionWords[1]!)
}
