import type { Aliases } from '../compiler/arguments.js'
import { type Block, value } from '../compiler/ops.js'
import type { Scope } from '../compiler/scope.js'
import { writeColumn } from '../compiler/typed/column-write.js'
import { isRecord } from '../core/data.js'
import { type KeyKind, type KeyType, key } from '../core/keys.js'
import type { AnyNode, Arguments, Exactly, KeysIn, NeedsOf, NodeType, TreeNode } from '../core/node.js'
import type { Param } from '../core/params.js'
import { createKey, FIRST_ELEMENT } from '../state/key.js'

const BINDING_KINDS = ['number', 'boolean', 'vector', 'entity', 'object'] as const
export type BindingKind = (typeof BINDING_KINDS)[number]

const BINDING_TYPES: Record<BindingKind, () => KeyType> = {
  number: key.f64,
  boolean: key.boolean,
  vector: key.vec2,
  entity: key.entity,
  object: key.object,
}

type Bound<A> = A extends { readonly bindings: infer Bindings } ? keyof Bindings : never

/** A builder that leaves its bindings out of the keys that the blackboard must have. */
export type WithBindings<P> = { readonly type: NodeType } & (<const A extends Arguments<P>, C extends AnyNode[]>(
  params: Exactly<P, A>,
  ...children: C
) => TreeNode<KeysIn<P, A> & ([Bound<A>] extends [never] ? NeedsOf<C> : Omit<NeedsOf<C>, Bound<A>>)>)

export const BINDINGS: Param = {
  expects: `an object that gives each name a kind: ${BINDING_KINDS.join(', ')}`,
  schema: { type: 'object', additionalProperties: { enum: [...BINDING_KINDS] } },
  accepts: (given) =>
    isRecord(given) && Object.values(given).every((kind) => BINDING_KINDS.some((one) => one === kind)),
  keyKinds: [],
  optional: true,
}

export function bindingsOf({ params: { bindings } }: AnyNode): Readonly<Record<string, KeyKind>> {
  return BINDINGS.accepts(bindings) ? (bindings as Record<string, KeyKind>) : {}
}

/** Keys with the same name are shared between trees, so each name includes its kind and a number unique in its tree. */
export function addBindings(scope: Scope): Aliases {
  const { keys, locals } = scope.tree
  const aliases = new Map<string, string>()
  scope.locals = Object.entries(bindingsOf(scope.node)).map(([alias, kind]) => {
    const name = `${alias} (${kind} ${locals.length + 1})`
    const local = { ...createKey(name, BINDING_TYPES[kind as BindingKind](), FIRST_ELEMENT), isLocal: true }
    keys.set(name, local)
    locals.push(local)
    aliases.set(alias, name)
    return local
  })
  return aliases
}

export function clearBindings({ locals }: Scope): Block {
  return locals.map((local) =>
    local.isPlain.map((_, i) => writeColumn(local, i, local.kind === 'object' ? value(undefined) : 0)),
  )
}
