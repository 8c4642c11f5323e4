import type { Emitter, Listing } from '../../compiler/typed/emitter.js'
import type { Operand, ValueType } from '../../compiler/typed/instructions.js'
import * as Opcode from '../../compiler/typed/opcodes.js'
import { fail } from '../syntax/fault.js'
import { indexIn } from './operators.js'
import { anyUnknown, describeValue, partsAlong, UNKNOWN, type Value } from './values.js'

/** One side of a branch: its code, and the values that it leaves. */
export interface Side {
  readonly listing: Listing
  readonly values: readonly Value[]
}

export function sideOf(emitter: Emitter, build: () => readonly Value[]): Side {
  const listing: Listing = []
  return { listing, values: emitter.within(listing, build) }
}

/** Emits a branch. It gives, for each pair of values, the one from the side that ran. */
export function branch(emitter: Emitter, test: Operand, yes: Side, no: Side): Value[] {
  const shapes = yes.values.map(
    (value, i): Shape => (value === no.values[i] ? value : commonShape(value, no.values[i]!)),
  )
  const [ifYes, ifNo] = [yes, no].map(({ listing, values }) =>
    emitter.within(listing, () => shapes.map((shape, i) => partsAs(emitter, shape, values[i]!))),
  ) as [Operand[][], Operand[][]]
  // A plain choice can be folded, and reused.
  const isShort = yes.listing.length + no.listing.length === 0 && ifYes.flat().length <= 1

  const join = (a: Operand, b: Operand): Operand => {
    if (isShort) return emitter.emit(Opcode.Select, a.type, test, a, b)
    const joined = emitter.register(a.type)
    emitter.within(yes.listing, () => emitter.copyInto(joined, a))
    emitter.within(no.listing, () => emitter.copyInto(joined, b))
    return joined
  }
  const values = shapes.map((shape, i) => {
    const { types, ...value } = shape
    return types ? { ...value, parts: ifYes[i]!.map((part, n) => join(part, ifNo[i]![n]!)) } : shape
  })
  if (!isShort) emitter.branch(test, yes.listing, no.listing)
  return values
}

/** The type of a joined value. If it has `types`, its parts are still to be made, one of each type. */
type Shape = Value & { readonly types?: readonly ValueType[] }

/** A type that holds both values: double if either is wide or both are held as doubles, and otherwise single. */
function commonShape(a: Value, b: Value): Shape {
  if (anyUnknown(a, b)) return UNKNOWN
  if (a.kind !== b.kind || a.kind === 'nothing')
    fail(`one side gives ${describeValue(a)}, and the other ${describeValue(b)}`)
  const isWide = a.isWide || b.isWide
  const others = a.axes ? partsAlong(a.axes, b) : b.parts
  const types = a.parts.map(({ type }, i) => (isWide ? 'f64' : type === others[i]!.type ? type : 'f32'))
  const [first, second] = a.isLiteral ? [b, a] : [a, b]
  const options = a.options && [...new Set([...first.options!, ...second.options!])]
  return { kind: a.kind, parts: [], types, isWide, axes: a.axes, options, isLiteral: a.isLiteral && b.isLiteral }
}

function partsAs(emitter: Emitter, { types, axes, options }: Shape, value: Value): Operand[] {
  if (!types) return []
  const parts = options ? [indexIn(emitter, options, value)] : axes ? partsAlong(axes, value) : value.parts
  return parts.map((part, i) => emitter.emit(Opcode.Copy, types[i]!, part))
}
