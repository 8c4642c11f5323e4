import { evaluate } from '../compiler/evaluate.js'
import type { Lane } from '../compiler/ops.js'
import { describe, PicketError } from '../core/errors.js'
import type { KeyType, NumberArray } from '../core/keys.js'
import type { EntityRefs } from './entity-refs.js'

/** Stands in for the cursor in a shared key's lanes, whose one value is the first. */
export const ORIGIN: Lane['at'] = Object.freeze({ entity: 0 })

/** One value of the agent under the cursor. It doubles as a property descriptor. */
export interface Cell {
  get(): unknown
  set(value: unknown): void
}

export interface CellMaker {
  /** Bound to the lane's present column, which lets the JIT treat that as a constant. */
  element(lane: Lane): Cell
  property(target: object, name: string): Cell
}

type ElementFactory = (column: Lane['column'], at: Lane['at']) => Cell

/**
 * Compiles the accessors once for each type of array. Sharing across types would make them polymorphic, and not
 * sharing at all would leave a rarely used key too cold for the JIT to inline.
 */
export function generatedCells(): CellMaker {
  const factories = new Map<string, ElementFactory>()
  return {
    element({ column, at }) {
      const index = at === ORIGIN ? '0' : 'at.entity'
      const kind = `${column.constructor.name}[${index}]`
      const source = `return (column, at) => ({ get: () => column[${index}], set: (value) => { column[${index}] = value } })`
      if (!factories.has(kind)) factories.set(kind, evaluate(source, {}))
      return factories.get(kind)!(column, at)
    },
    property: (target, name) =>
      evaluate('return { get: () => target[name], set: (value) => { target[name] = value } }', { target, name }),
  }
}

type Reader = (column: Lane['column'], at: Lane['at']) => Cell['get']
type Writer = (column: Lane['column'], at: Lane['at']) => Cell['set']

// These are alike on purpose. V8 keeps type feedback for each function in the source, and one that has seen more than
// four types of array stops being inlined.
const ACCESSORS: Record<'float32' | 'float64' | 'byte' | 'integer' | 'other', [Reader, Writer]> = {
  float32: [
    (column, at) => () => column[at.entity],
    (column, at) => (value) => {
      column[at.entity] = value
    },
  ],
  float64: [
    (column, at) => () => column[at.entity],
    (column, at) => (value) => {
      column[at.entity] = value
    },
  ],
  byte: [
    (column, at) => () => column[at.entity],
    (column, at) => (value) => {
      column[at.entity] = value
    },
  ],
  integer: [
    (column, at) => () => column[at.entity],
    (column, at) => (value) => {
      column[at.entity] = value
    },
  ],
  other: [
    (column, at) => () => column[at.entity],
    (column, at) => (value) => {
      column[at.entity] = value
    },
  ],
}

function familyOf(column: Lane['column']): keyof typeof ACCESSORS {
  if (column instanceof Float32Array) return 'float32'
  if (column instanceof Float64Array) return 'float64'
  if (Array.isArray(column)) return 'other'
  return (column as NumberArray).BYTES_PER_ELEMENT === 1 ? 'byte' : 'integer'
}

export const closureCells: CellMaker = {
  element({ column, at }) {
    const [reader, writer] = ACCESSORS[familyOf(column)]
    return { get: reader(column, at), set: writer(column, at) }
  },
  property: (target, name) => ({
    get: () => Reflect.get(target, name),
    set: (value) => void Reflect.set(target, name, value),
  }),
}

export function expose(target: object, name: string, { get, set }: Cell): void {
  Object.defineProperty(target, name, { get, set, enumerable: true, configurable: true })
}

/** An object whose properties are the cells. */
export function objectOf(cells: Iterable<readonly [string, Cell]>): Record<string, unknown> {
  // A prototype of its own gives it a hidden class of its own; V8 makes a dictionary of one that shares.
  const object = Object.create({})
  for (const [name, cell] of cells) expose(object, name, cell)
  return object
}

/** Reads as one reused object, and copies what is assigned to it. */
export function vectorCell(axes: readonly string[], parts: readonly Cell[]): Cell {
  const vector = objectOf(axes.map((axis, i) => [axis, parts[i]!]))
  return {
    get: () => vector,
    set: (value) => {
      for (let i = 0; i < axes.length; i++) parts[i]!.set((value as Record<string, unknown>)[axes[i]!])
    },
  }
}

/** Turns the numbers that are stored into the values that leaves see. */
export function typedCell(name: string, type: KeyType, parts: readonly Cell[], refs: EntityRefs): Cell {
  const { get, set } = parts[0]!
  switch (type.kind) {
    case 'vector':
      return vectorCell(type.axes!, parts)
    case 'boolean':
      return { get: () => get() !== 0, set: (value) => set(value ? 1 : 0) }
    case 'entity':
      return { get: () => refs.entityOf(get() as number), set: (value) => set(refs.handleOf(value)) }
    case 'enum': {
      const options = type.options!
      const refuse = (value: unknown): never => {
        throw new PicketError(`"${name}" must be one of ${options.map(describe).join(', ')}, got ${describe(value)}`)
      }
      return {
        get: () => options[get() as number],
        set: (value) => {
          const index = options.indexOf(value as string)
          set(index < 0 ? refuse(value) : index)
        },
      }
    }
    default:
      return { get, set }
  }
}
