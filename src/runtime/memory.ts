import { type Block, type Expr, helper, run, set, value } from '../compiler/ops.js'
import { isRecord } from '../core/data.js'
import { describe, PicketError } from '../core/errors.js'
import { isKeyType, type KeyType } from '../core/keys.js'
import { type Cell, objectOf, typedCell } from './cells.js'
import type { Scope } from './scope.js'
import { objectCodec } from './snapshot/objects.js'

/** What a node keeps for each agent while it runs. */
export type MemorySchema = Readonly<Record<string, KeyType<unknown, false>>>

export function checkMemory(owner: string, schema: unknown): void {
  if (!isRecord(schema)) throw new PicketError(`${owner}: memory must be an object, got ${describe(schema)}`)
  for (const [name, type] of Object.entries(schema)) {
    if (!isKeyType(type) || type.shared)
      throw new PicketError(`${owner}: memory "${name}" needs a type such as key.f64()`)
  }
}

/** The object that a leaf sees its memory through, and the code that starts it afresh. */
export function lowerMemory(scope: Scope, schema: MemorySchema): { memory: Expr; reset: Block } {
  const reset: Block[] = []
  const cells = Object.entries(schema).map(([field, type]): [string, Cell] => {
    const name = `memory.${field}`
    if (type.kind === 'object') {
      const ref = scope.ref(name, objectCodec(`memory "${field}" of ${scope.node.type.name}`, type))
      reset.push(run(helper(ref.set, value(undefined))))
      return [field, ref]
    }
    const parts = (type.axes ?? ['']).map((axis) => {
      const slot = scope.float(axis ? `${name}.${axis}` : name, type.kind === 'entity' ? 'entity' : 'state')
      reset.push(set(slot, value(storedInitial(type, axis))))
      return type.kind === 'number' ? narrowed(scope.cell(slot), type) : scope.cell(slot)
    })
    return [field, typedCell(field, type, parts, scope.host.blackboard.refs)]
  })
  return { memory: value(Object.preventExtensions(objectOf(cells))), reset }
}

function storedInitial({ kind, initial, options, storage }: KeyType, axis: string): number {
  if (kind === 'enum') return Math.max(0, options!.indexOf(initial as string))
  const stored = new storage!(1)
  stored[0] = Number(axis ? (initial as Record<string, number>)[axis] : initial)
  return stored[0]!
}

/** Slots are doubles, but a `u8` should wrap and an `f32` round as they do on the blackboard. */
function narrowed({ get, set }: Cell, { storage }: KeyType): Cell {
  if (storage === Float64Array) return { get, set }
  const through = new storage!(1)
  return {
    get,
    set: (wide) => {
      through[0] = wide as number
      set(through[0])
    },
  }
}
