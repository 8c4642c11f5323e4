import type { Operand } from '../../compiler/typed/instructions.js'
import { fail } from '../syntax/fault.js'

/** An `unknown` stands for a key whose type is not known until the tree is attached. Anything accepts it. */
type Kind = 'number' | 'boolean' | 'enum' | 'vector' | 'entity' | 'status' | 'nothing' | 'unknown'

/** What a term gives. */
export interface Value {
  readonly kind: Kind
  /** One for each axis of a vector, and otherwise one. An enum's is its index. */
  readonly parts: readonly Operand[]
  /**
   * Arithmetic on it is in double precision. A literal, a parameter's constant and `dt` are held as doubles but are not
   * wide, so they take the precision of the other operand.
   */
  readonly isWide?: boolean
  readonly axes?: readonly string[]
  readonly options?: readonly string[]
  /** For an enum: its names were written in quotes, and do not come from a key. */
  readonly isLiteral?: boolean
  /** For a length: what it is the root of. */
  readonly squared?: Operand
}

export const UNKNOWN: Value = { kind: 'unknown', parts: [] }
export const NOTHING: Value = { kind: 'nothing', parts: [] }
export const XYZ: readonly string[] = ['x', 'y', 'z']

export function scalar(kind: Kind, part: Operand, isWide = false): Value {
  return { kind, parts: [part], isWide }
}

export function anyUnknown(...values: readonly Value[]): boolean {
  return values.some(({ kind }) => kind === 'unknown')
}

/** "a number", or "a vector { x, y }". */
export function describeValue({ kind, axes, isLiteral }: Pick<Value, 'kind' | 'axes' | 'isLiteral'>): string {
  if (axes) return `a vector { ${axes.join(', ')} }`
  if (isLiteral) return 'a name in quotes'
  return kind === 'nothing' ? kind : `${/^[eu]/.test(kind) ? 'an' : 'a'} ${kind}`
}

/** A vector's parts in the order of other axes. Two of x, y and z match any two, so `vec2` serves a game on { x, z }. */
export function partsAlong(axes: readonly string[], vector: Value): readonly Operand[] {
  const given = vector.axes!
  const isPlane = (names: readonly string[]): boolean => names.length === 2 && names.every((name) => XYZ.includes(name))
  const isAlike = given.length === axes.length && axes.every((axis) => given.includes(axis))
  if (!isAlike && !(isPlane(axes) && isPlane(given)))
    fail(`${describeValue(vector)} does not fit ${describeValue({ kind: 'vector', axes })}`)
  const [from, to] = [given.toSorted(), axes.toSorted()]
  return axes.map((axis) => vector.parts[given.indexOf(from[to.indexOf(axis)]!)]!)
}
