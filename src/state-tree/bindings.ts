import { type Block, helper, run } from '../compiler/ops.js'
import { isRecord } from '../core/data.js'
import type { KeyKind } from '../core/keys.js'
import type { AnyNode, Arguments, Exactly, KeysIn, NeedsOf, NodeType, TreeNode } from '../core/node.js'
import type { Param } from '../core/params.js'
import type { Scope } from '../runtime/scope.js'

const BINDING_KINDS = ['number', 'boolean', 'vector', 'entity', 'object'] as const
export type BindingKind = (typeof BINDING_KINDS)[number]

type Bound<A> = A extends { readonly bindings: infer Bindings } ? keyof Bindings : never

/** A builder whose bindings are not asked of the blackboard. */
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

export function emptyBindings({ locals }: Scope): Block {
  return locals.flatMap(({ kind, lanes }) =>
    lanes.map((lane) => {
      const empty = kind === 'object' ? undefined : 0
      return run(
        helper(() => {
          lane.column[lane.at.entity] = empty
        }),
      )
    }),
  )
}
