import type { Shape } from '../../spatial/shapes.js'
import { flag, listOf, number, oneOf, optional, type Reader, record, text, wholeNumber } from './readers.js'

const PAINT = { color: wholeNumber(0, 0xffffff), alpha: optional(number) }
const AT = { ...PAINT, x: number, y: number }
const READERS = {
  line: record({ ...PAINT, points: listOf(number) }),
  polygon: record({ ...PAINT, points: listOf(number), filled: optional(flag) }),
  circle: record({ ...AT, radius: number, filled: optional(flag) }),
  point: record(AT),
  text: record({ ...AT, text }),
}
const tagged = record({ kind: oneOf(Object.keys(READERS) as Shape['kind'][]) })

/** A checked copy of a shape. */
export const shape: Reader<Shape> = (value, path) => {
  const { kind } = tagged(value, path)
  return { kind, ...READERS[kind](value, path) } as Shape
}
