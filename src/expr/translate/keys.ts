import { columnOf } from '../../compiler/scope.js'
import type { Emitter } from '../../compiler/typed/emitter.js'
import type { Operand, TypedColumn } from '../../compiler/typed/instructions.js'
import * as Opcode from '../../compiler/typed/opcodes.js'
import { storageOf } from '../../core/arrays.js'
import { describe, PicketError } from '../../core/errors.js'
import type { NumberArray } from '../../core/keys.js'
import type { Key, KeySpec } from '../../state/key.js'
import { fail } from '../syntax/fault.js'
import { Arithmetic } from './arithmetic.js'
import { checkNames, indexIn } from './operators.js'
import { describeValue, partsAlong, scalar, UNKNOWN, type Value } from './values.js'

/** A key, or one axis of it, on the agent or on another entity. */
export interface KeyAccess {
  /** As the code calls it. */
  readonly name: string
  readonly key: KeySpec
  readonly axis?: number
  readonly entity?: Operand
}

/** Stands for a key whose type is not known yet. */
export const UNKNOWN_KEY: KeySpec = { name: '', kind: 'unknown', isPlain: [] }

const RANGES: Readonly<Record<string, readonly [number, number]>> = {
  Uint8Array: [0, 255],
  Uint8ClampedArray: [0, 255],
  Int8Array: [-128, 127],
  Uint16Array: [0, 65_535],
  Int16Array: [-32_768, 32_767],
  Uint32Array: [0, 2 ** 32 - 1],
  Int32Array: [-(2 ** 31), 2 ** 31 - 1],
}
/** Single precision cannot hold all their values. */
const WIDE = ['Float64Array', 'Int32Array', 'Uint32Array', 'Array']

const typedColumns = new WeakMap<KeySpec, readonly TypedColumn[]>()

function columnsOf(key: KeySpec): readonly TypedColumn[] {
  if (!typedColumns.has(key)) {
    const { type, columns } = key as Key
    const storages = key.isPlain.map((_, i) => type?.storage?.name ?? storageOf(columns[i]!.array))
    typedColumns.set(
      key,
      storages.map((storage, i) => ({
        link: columnOf(key, i),
        storage,
        key,
        view: type || storage === 'Array' ? undefined : (columns[i]!.array as NumberArray),
      })),
    )
    if (!type) (key as Key).checkRebind = (next) => checkSameStorage(key, storages, next)
  }
  return typedColumns.get(key)!
}

function checkSameStorage({ name, axes }: KeySpec, storages: readonly string[], next: Key): void {
  storages.forEach((storage, i) => {
    const given = storageOf(next.columns[axes ? next.axes!.indexOf(axes[i]!) : 0]!.array)
    if (given !== storage)
      throw new PicketError(`an expression reads key "${name}" as a ${storage}, so it cannot become a ${given}`)
  })
}

function usedColumns({ name, key, axis }: KeyAccess): readonly TypedColumn[] {
  if (key.kind === 'object') fail(`${describe(name)} holds an object, which an expression cannot use`)
  return axis === undefined ? columnsOf(key) : [columnsOf(key)[axis]!]
}

export function holdsIntegers(access: KeyAccess): boolean {
  return usedColumns(access).some(({ storage }) => storage in RANGES)
}

export function readKey(emitter: Emitter, access: KeyAccess): Value {
  const { key, axis, entity } = access
  if (key === UNKNOWN_KEY) return UNKNOWN
  const columns = usedColumns(access)
  // The engine's own keys mean nothing for an entity that has no tree.
  const owner = entity && key.type ? emitter.emit(Opcode.AsAgent, 'i32', entity) : entity
  const parts = columns.map((column) => emitter.load(WIDE.includes(column.storage) ? 'f64' : 'f32', column, owner))
  const [part] = parts as [Operand]
  const isWide = parts.some(({ type }) => type === 'f64')
  if (key.kind === 'boolean') return scalar('boolean', new Arithmetic(emitter, false).compare(Opcode.Less, 0, part))
  if (key.kind === 'entity') return scalar('entity', emitter.emit(Opcode.ToEntity, 'i32', part))
  if (key.kind === 'enum') return { kind: 'enum', parts, options: key.type!.options }
  return key.axes && axis === undefined
    ? { kind: 'vector', parts, isWide, axes: key.axes }
    : scalar('number', part, isWide)
}

export function writeKey(emitter: Emitter, access: KeyAccess, value: Value): void {
  const { name, key, axis, entity } = access
  if (entity) fail("another entity's keys can be read, but not written")
  if (key === UNKNOWN_KEY) return
  const columns = usedColumns(access)
  if (value.kind === 'unknown') return
  const [column] = columns as [TypedColumn]
  const axes = axis === undefined ? key.axes : undefined
  const kind = axis !== undefined || key.kind === 'unknown' ? 'number' : key.kind
  // Games keep flags in bytes and in plain arrays.
  const takesFlag = !key.type && !axes && (column.storage === 'Array' || RANGES[column.storage]?.[1] === 255)
  if (value.kind !== kind && !(value.kind === 'boolean' && takesFlag))
    fail(`${describe(name)} holds ${describeValue({ kind: kind as Value['kind'], axes })}, not ${describeValue(value)}`)

  const [part] = value.parts as [Operand]
  if (kind === 'entity') emitter.store(column, emitter.emit(Opcode.ToHandle, 'f64', part))
  else if (kind === 'enum') {
    checkNames(value, key.type!.options!)
    emitter.store(column, indexIn(emitter, key.type!.options!, value))
  } else if (value.kind === 'boolean')
    emitter.store(column, column.storage === 'Array' ? part : new Arithmetic(emitter, false).convert(part))
  else
    for (const [i, each] of (axes ? partsAlong(axes, value) : [part]).entries()) storeNumber(emitter, columns[i]!, each)
}

/** An integer column gets the nearest value in its range, less any fraction. */
function storeNumber(emitter: Emitter, column: TypedColumn, number: Operand): void {
  const { storage } = column
  const range = RANGES[storage]
  const math = new Arithmetic(emitter, storage !== 'Float32Array' && (number.type === 'f64' || WIDE.includes(storage)))
  emitter.store(column, range ? math.op(Opcode.Truncate, math.clamp(number, ...range)) : math.convert(number))
}
