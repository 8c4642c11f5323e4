import { describe, PicketError } from '../core/errors.js'
import type { KeyType, NumberArray } from '../core/keys.js'
import type { EntityHandles } from '../state/handles.js'
import { type ColumnRef, FIRST_ELEMENT } from '../state/key.js'
import { evaluate } from './evaluate.js'

/** Reads and writes one value of the agent under the cursor. It doubles as a property descriptor. */
export interface Accessor {
  get(): unknown
  set(value: unknown): void
}

export interface AccessorMaker {
  /** Bound to the column's present array, which lets the JIT treat that as a constant. */
  element(column: ColumnRef): Accessor
  property(target: object, name: string): Accessor
}

type ElementFactory = (column: ColumnRef['array'], at: ColumnRef['at']) => Accessor

/**
 * Compiles the accessors once for each type of array. Sharing across types would make them polymorphic, and not
 * sharing at all would leave a rarely used key too cold for the JIT to inline.
 */
export function generatedAccessors(): AccessorMaker {
  const factories = new Map<string, ElementFactory>()
  return {
    element({ array: column, at }) {
      const index = at === FIRST_ELEMENT ? '0' : 'at.entity'
      const kind = `${column.constructor.name}[${index}]`
      const source = `return (column, at) => ({ get: () => column[${index}], set: (value) => { column[${index}] = value } })`
      if (!factories.has(kind)) factories.set(kind, evaluate(source, {}))
      return factories.get(kind)!(column, at)
    },
    property: (target, name) =>
      evaluate('return { get: () => target[name], set: (value) => { target[name] = value } }', { target, name }),
  }
}

type Reader = (column: ColumnRef['array'], at: ColumnRef['at']) => Accessor['get']
type Writer = (column: ColumnRef['array'], at: ColumnRef['at']) => Accessor['set']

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

function familyOf(column: ColumnRef['array']): keyof typeof ACCESSORS {
  if (column instanceof Float32Array) return 'float32'
  if (column instanceof Float64Array) return 'float64'
  if (Array.isArray(column)) return 'other'
  return (column as NumberArray).BYTES_PER_ELEMENT === 1 ? 'byte' : 'integer'
}

export const closureAccessors: AccessorMaker = {
  element({ array: column, at }) {
    const [reader, writer] = ACCESSORS[familyOf(column)]
    return { get: reader(column, at), set: writer(column, at) }
  },
  property: (target, name) => ({
    get: () => Reflect.get(target, name),
    set: (value) => void Reflect.set(target, name, value),
  }),
}

export function expose(target: object, name: string, { get, set }: Accessor): void {
  Object.defineProperty(target, name, { get, set, enumerable: true, configurable: true })
}

/** An object whose properties are the accessors. */
export function objectOf(accessors: Iterable<readonly [string, Accessor]>): Record<string, unknown> {
  // A prototype of its own gives it a hidden class of its own; V8 makes a dictionary of one that shares.
  const object = Object.create({})
  for (const [name, accessor] of accessors) expose(object, name, accessor)
  return object
}

/** Reads as one reused object, and copies what is assigned to it. */
export function vectorAccessor(axes: readonly string[], parts: readonly Accessor[]): Accessor {
  const vector = objectOf(axes.map((axis, i) => [axis, parts[i]!]))
  return {
    get: () => vector,
    set: (value) => {
      for (let i = 0; i < axes.length; i++) parts[i]!.set((value as Record<string, unknown>)[axes[i]!])
    },
  }
}

/** Turns the numbers that are stored into the values that leaves see. */
export function typedAccessor(
  name: string,
  type: KeyType,
  parts: readonly Accessor[],
  handles: EntityHandles,
): Accessor {
  const { get, set } = parts[0]!
  switch (type.kind) {
    case 'vector':
      return vectorAccessor(type.axes!, parts)
    case 'boolean':
      return { get: () => get() !== 0, set: (value) => set(value ? 1 : 0) }
    case 'entity':
      return { get: () => handles.entityOf(get() as number), set: (value) => set(handles.handleOf(value as number)) }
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
