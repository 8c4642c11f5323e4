// Moves four elements between memory and lanes. An integer gets a 32-bit lane, whatever its size.
import type { ValueType } from '../compiler/typed/instructions.js'
import { atOffset, type Code, vector } from './assembler.js'
import { and, constant, ints, type Lanes, type LaneWriter, lanesOf, shift } from './lanes.js'
import * as w from './opcodes.js'

export const LANES: readonly number[] = [0, 1, 2, 3]

/** What a typed array holds. */
export interface ElementType {
  /** Such as `Uint8Array`. */
  readonly name: string
  readonly size: number
  readonly type: ValueType
}

export function elementType(name: string): ElementType {
  const size = Number(/\d+/.exec(name)) / 8
  return { name, size, type: name[0] !== 'F' ? 'i32' : size === 4 ? 'f32' : 'f64' }
}

/** Four elements that lie next to each other. */
export function loadContiguous(element: ElementType, address: Code): Lanes {
  const { size, type } = element
  const load = (opcode: number, offset = 0): Code => [vector(opcode, address), atOffset(offset)]
  if (size === 8) return lanesOf(type, load(w.LOAD), load(w.LOAD, 16))
  if (size === 4) return lanesOf(type, load(w.LOAD))
  return signExtended(
    element,
    size === 2 ? load(w.LOAD_16X4) : vector(w.WIDEN_16, vector(w.WIDEN_8, load(w.LOAD_32_ZERO))),
  )
}

export function storeContiguous({ name, size }: ElementType, address: Code, { parts }: Lanes): Code {
  if (size >= 4) return parts.map((part, i) => [vector(w.STORE, address, part), atOffset(16 * i)])
  const unsigned = name[0] === 'I' ? and(parts[0]!, ints(256 ** size - 1)) : parts[0]!
  const halves = vector(w.NARROW_32, unsigned, unsigned)
  const packed = size === 2 ? halves : vector(w.NARROW_16, halves, halves)
  return [vector(w.STORE_LANE + size + 1, address, packed), atOffset(), 0]
}

/** `where` gives a lane's address, and an offset from it. */
type Where = (lane: number) => readonly [address: Code, offset: number]

const laneIndex = (size: number, lane: number): number => (size === 8 ? lane % 2 : (lane * 4) / size)

export function gather(element: ElementType, where: Where): Lanes {
  const { size, type } = element
  const fill = (lanes: readonly number[]): Code =>
    lanes.reduce((into: Code, lane) => {
      const [address, offset] = where(lane)
      return [vector(w.LOAD_LANE + Math.log2(size), address, into), atOffset(offset), laneIndex(size, lane)]
    }, ints(0))
  if (size === 8) return lanesOf(type, fill([0, 1]), fill([2, 3]))
  return size === 4 ? lanesOf(type, fill(LANES)) : signExtended(element, fill(LANES))
}

export function storeLane({ size }: ElementType, where: Where, { parts }: Lanes, lane: number): Code {
  const [address, offset] = where(lane)
  const part = parts[size === 8 ? lane >> 1 : 0]!
  return [vector(w.STORE_LANE + Math.log2(size), address, part), atOffset(offset), laneIndex(size, lane)]
}

function signExtended({ name, size }: ElementType, code: Code): Lanes {
  const highBits = name[0] === 'I' ? 32 - 8 * size : 0
  return lanesOf('i32', shift(w.SHIFT_RIGHT, shift(w.SHIFT_LEFT, code, highBits), highBits))
}

/** Loaded elements as numbers. Only an unsigned 32-bit one does not fit an `i32`. */
export function numberOf(writer: LaneWriter, { name }: ElementType, held: Lanes): Lanes {
  return name === 'Uint32Array' ? writer.toDoubles(w.F64_FROM_U32, held.parts[0]!) : held
}

/** Any number, as JavaScript would write it to such an array. */
export function asElement(writer: LaneWriter, element: ElementType, given: Lanes): Lanes {
  const { name, size, type } = element
  if (type !== 'i32') return given
  const double = (value: number): Lanes => constant('f64', value)
  let value = given
  if (name.includes('Clamped')) {
    const inRange = writer.apply(w.MIN, writer.apply(w.MAX, writer.convert(given, 'f64'), double(0)), double(255))
    value = writer.apply(w.NEAREST, inRange)
  }
  if (value.constant !== undefined) value = constant('i32', value.constant)
  else if (value.type !== 'i32') {
    const whole = writer.held(writer.apply(w.TRUNCATE, writer.convert(value, 'f64')))
    const wraps = writer.apply(w.FLOOR, writer.apply(w.DIVIDE, whole, double(2 ** 32)))
    const rest = writer.held(writer.apply(w.SUBTRACT, whole, writer.apply(w.MULTIPLY, wraps, double(2 ** 32))))
    value = lanesOf('i32', and(writer.convert(rest, 'i32').parts[0]!, writer.compare(w.EQUAL, rest, rest)))
  }
  return size === 4 ? value : signExtended(element, and(value.parts[0]!, ints(256 ** size - 1)))
}
