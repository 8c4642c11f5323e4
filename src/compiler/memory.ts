import { isRecord } from '../core/data.js'
import { PicketError } from '../core/errors.js'
import { isKeyType, type KeyType } from '../core/keys.js'
import { refuseSetting } from '../core/settings.js'
import { type Accessor, objectOf, typedAccessor } from './accessors.js'
import { type Block, type Expr, helper, run, type Slot, set, value } from './ops.js'
import type { Scope } from './scope.js'
import { link, type World } from './world.js'

/** What a node keeps for each agent while it runs. */
export type MemorySchema = Readonly<Record<string, KeyType<unknown, false>>>

export function checkMemory(owner: string, schema: unknown): void {
  if (!isRecord(schema)) refuseSetting(`${owner}: memory`, 'an object', schema)
  for (const [name, type] of Object.entries(schema)) {
    if (!isKeyType(type) || type.shared)
      throw new PicketError(`${owner}: memory "${name}" needs a type such as key.f64()`)
  }
}

/** The object that a leaf sees its memory through, and the code that starts it afresh. */
export function lowerMemory(scope: Scope, schema: MemorySchema): { memory: Expr; reset: Block } {
  const reset: Block[] = []
  const fields = Object.entries(schema).map(([field, type]) => {
    const name = `memory.${field}`
    if (type.kind === 'object') {
      const object = scope.object(name, { type, what: `memory "${field}" of ${scope.node.type.name}` })
      reset.push(run(helper(link(({ resolve }) => resolve(object).set))))
      return ({ resolve }: World) => [field, resolve(object)] as const
    }
    const slots = (type.axes ?? ['']).map((axis) => {
      const slot = scope.float(axis ? `${name}.${axis}` : name, type.kind === 'entity' ? 'entity' : 'number')
      reset.push(set(slot, value(storedInitial(type, axis))))
      return slot
    })
    return (world: World) => {
      const parts = slots.map((slot) => slotAccessor(world, slot, type))
      return [field, typedAccessor(field, type, parts, world.blackboard.handles)] as const
    }
  })
  const memory = link((world) => Object.preventExtensions(objectOf(fields.map((field) => field(world)))), true)
  return { memory: value(memory), reset }
}

function storedInitial({ kind, initial, options, storage }: KeyType, axis: string): number {
  if (kind === 'enum') return Math.max(0, options!.indexOf(initial as string))
  const stored = new storage!(1)
  stored[0] = Number(axis ? (initial as Record<string, number>)[axis] : initial)
  // Adding 0 turns -0 into 0, which generated code would do anyway.
  return stored[0]! + 0
}

/** Slots are doubles, but a `u8` should wrap and an `f32` round as they do on the blackboard. */
function slotAccessor({ banks, cursor }: World, { index }: Slot, { storage }: KeyType): Accessor {
  const get = (): unknown => banks.floats[cursor.row * banks.widths.floats + index]
  const set = (stored: unknown): void => {
    banks.floats[cursor.row * banks.widths.floats + index] = stored as number
  }
  if (storage === Float64Array) return { get, set }
  const narrow = new storage!(1)
  return {
    get,
    set: (wide) => {
      narrow[0] = wide as number
      set(narrow[0])
    },
  }
}
