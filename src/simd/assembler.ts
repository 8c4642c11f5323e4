// Writes a WebAssembly module from numbers alone, so nothing from a tree but its constants can enter it.
import * as w from './opcodes.js'

const [I32, V128] = [0x7f, 0x7b]

/** Bytes, and references that become bytes once the whole module is known. Nested lists are flattened. */
export type Code = number | Reference | readonly Code[]
type Reference = (encoder: Encoder) => Code

interface Encoder {
  /** The open blocks, innermost last. */
  readonly labels: object[]
  readonly isRelaxed: boolean
  access(variable: Variable, isSet: boolean): Code
  constant(bytes: readonly number[]): Variable
}

/**
 * A `shared` variable is a local of the main function, or a global if a routine uses it.
 * A `fixed` one is a global that only the main function sets, and that it keeps in a local too. Without the global, V8
 * would work the value out again at each use, even if it was set outside the loop.
 */
export type VariableKind = 'local' | 'shared' | 'fixed'

export class Variable {
  readonly isScalar: boolean
  readonly kind: VariableKind
  readonly get: Reference = (encoder) => encoder.access(this, false)

  constructor(kind: VariableKind = 'local', isScalar = false) {
    this.isScalar = isScalar
    this.kind = kind
  }

  set(value: Code = []): Code {
    return [value, (encoder) => encoder.access(this, true)]
  }
}

export interface Func {
  readonly params: readonly Variable[]
  readonly body: Code
}

/** Signed LEB128. It is also a valid encoding of an unsigned number. */
export function leb(value: number): number[] {
  const [low, rest] = [value & 0x7f, value >> 7]
  return rest === (low & 0x40 ? -1 : 0) ? [low] : [low | 0x80, ...leb(rest)]
}

export const int = (value: number): Code => [w.I32_CONST, leb(value)]

/** A vector instruction. Any immediates go after it. */
export function vector(opcode: number, ...operands: Code[]): Code {
  return [operands, w.VECTOR, opcode < 128 ? opcode : [opcode | 0x80, 1]]
}

/** V8 builds a constant from three instructions at each use, unless it is all zeros or ones. So the rest are globals. */
export function vectorOf(array: ArrayBufferView): Code {
  const bytes = [...new Uint8Array(array.buffer)]
  const isFree = bytes.every((byte) => byte === bytes[0] && byte % 255 === 0)
  return (encoder) => (isFree ? [vector(w.CONST), bytes] : encoder.constant(bytes).get)
}

/** Picks bytes from two vectors by a mask. With relaxed SIMD that is one instruction, and otherwise three. */
export const blend: Code = ({ isRelaxed }) => [w.VECTOR, isRelaxed ? leb(w.RELAXED_SELECT) : w.BITSELECT]

/** The immediates of a load or a store: no promise of alignment, and an offset. */
export const atOffset = (offset = 0): Code => [0, leb(offset)]

/** A block, a loop or an `if`. `build` gets a reference to it, which goes after `BR` or `BR_IF`. */
export function labelled(opcode: number, build: (label: Code) => Code): Code {
  const label = {}
  const body = build(({ labels }) => leb(labels.length - 1 - labels.lastIndexOf(label)))
  const open: Reference = ({ labels }) => {
    labels.push(label)
    return [opcode, 0x40]
  }
  const close: Reference = ({ labels }) => {
    labels.pop()
    return w.END
  }
  return [open, body, close]
}

export function when(test: Code, yes: Code, no?: Code): Code {
  return [test, labelled(w.IF, () => [yes, no ? [w.ELSE, no] : []])]
}

function bytesOf(code: Code, encoder: Encoder, into: number[] = []): number[] {
  if (typeof code === 'number') into.push(code)
  else if (typeof code === 'function') bytesOf(code(encoder), encoder, into)
  else for (const part of code) bytesOf(part, encoder, into)
  return into
}

/** What a module is written for. */
export interface Target {
  readonly pages: number
  readonly isShared: boolean
  readonly isRelaxed: boolean
}

/** The first function is exported as `tick`, and the rest are routines. The memory is imported as `env.memory`. */
export function assemble(functions: readonly Func[], { pages, isShared, isRelaxed }: Target): Uint8Array<ArrayBuffer> {
  const globals = new Map<Variable, number>()
  const plain = { labels: [] } as unknown as Encoder
  const sized = (content: Code): Code => {
    const bytes = bytesOf(content, plain)
    return [leb(bytes.length), bytes]
  }
  const list = (items: readonly Code[]): Code => [leb(items.length), items]
  const name = (text: string): Code => list([...new TextEncoder().encode(text)])
  const typeOf = ({ isScalar }: Variable): number => (isScalar ? I32 : V128)

  const constants = new Map<string, Variable>()
  const initial = new Map<Variable, readonly number[]>()
  const encode = ({ params, body }: Func, index: number): Code => {
    const locals = new Map(params.map((param, i) => [param, i]))
    const access = (indices: Map<Variable, number>, variable: Variable, isSet: boolean): Code => {
      if (!indices.has(variable)) indices.set(variable, indices.size)
      return [(indices === globals ? w.GLOBAL_GET : w.LOCAL_GET) + Number(isSet), leb(indices.get(variable)!)]
    }
    const cache = (variable: Variable): Code => [access(globals, variable, false), access(locals, variable, true)]
    const encoder: Encoder = {
      labels: [],
      isRelaxed,
      access(variable, isSet) {
        if (variable.kind === 'fixed' && index === 0)
          return isSet ? [access(globals, variable, true), cache(variable)] : access(locals, variable, false)
        const isGlobal = variable.kind !== 'local' && (index > 0 || globals.has(variable))
        return access(isGlobal ? globals : locals, variable, isSet)
      },
      constant(bytes) {
        const variable = constants.get(`${bytes}`) ?? new Variable('fixed')
        constants.set(`${bytes}`, variable)
        initial.set(variable, bytes)
        return variable
      },
    }
    const bytes = bytesOf(body, encoder)
    const start = [...locals.keys()].filter((local) => initial.has(local)).map(cache)
    return sized([
      list([...locals.keys()].slice(params.length).map((local) => [1, typeOf(local)])),
      start,
      bytes,
      w.END,
    ])
  }
  // Routines first, since they decide what is global.
  const routines = functions.slice(1).map((func, i) => encode(func, i + 1))
  const bodies = [encode(functions[0]!, 0), ...routines]
  const startOf = (global: Variable): Code =>
    global.isScalar ? int(0) : [vector(w.CONST), initial.get(global) ?? Array(16).fill(0)]
  const sections: [number, readonly Code[]][] = [
    [1, functions.slice(0, 2).map(({ params }) => [0x60, list(params.map(typeOf)), 0])],
    [2, [[name('env'), name('memory'), 2, isShared ? 3 : 1, leb(pages), leb(pages)]]],
    [3, functions.map((_, i) => Math.min(i, 1))],
    [6, [...globals.keys()].map((global) => [typeOf(global), 1, startOf(global), w.END])],
    [7, [[name('tick'), 0, 0]]],
    [10, bodies],
  ]
  const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]
  return Uint8Array.from(bytesOf([header, sections.map(([id, items]) => [id, sized(list(items))])], plain))
}
