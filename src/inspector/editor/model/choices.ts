import type { KeyKind } from '../../../core/keys.js'
import { type AnyNode, createNode, type NodeType } from '../../../core/node.js'
import { isKeyRef, isParamRef, keyFault, type Param } from '../../../core/params.js'
import { labelOf } from '../../../core/place.js'
import { withRoundedNumbers } from '../../../runtime/trace/labels.js'
import { type Item, itemAt, type Path, paramsOf } from './item.js'
import type { TypeOf } from './placement.js'

/** Ignores errors: a node type's functions expect valid parameters, which a half-built node may lack. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}

/** A node's label, which may name its `children`. A missing required parameter shows as a question mark. */
export function captionOf(item: Item, type: NodeType | undefined, children: readonly AnyNode[] = []): string {
  const name = String(item.fields.type)
  if (!type) return name
  const missing = Object.entries(type.params).flatMap(([param, spec]) => (spec.optional ? [] : [[param, '?']]))
  const label = attempt(() =>
    labelOf(createNode(type, { ...Object.fromEntries(missing), ...paramsOf(item) }, children)),
  )
  return withRoundedNumbers(label ?? name)
}

/** The local keys that the ancestors of the node at `path` declare. */
export function localsAt(file: Item, path: Path, typeOf: TypeOf): Map<string, KeyKind> {
  const entries = path.slice(2).flatMap((_, depth) => {
    const above = itemAt(file, path.slice(0, depth + 2))!
    const type = typeOf(above)
    return Object.entries(attempt(() => type?.locals?.(createNode(type, paramsOf(above), []))) ?? {})
  })
  return new Map(entries)
}

/** An expression that gives what a parameter has now, to start from. */
export function asExpression(value: unknown): { expr: string } {
  if (isKeyRef(value)) return { expr: value.key }
  if (isParamRef(value)) return { expr: value.param }
  return { expr: typeof value === 'number' || typeof value === 'string' ? String(value) : '' }
}

export function keysFitting(spec: Param, keys: ReadonlyMap<string, KeyKind>): string[] {
  if (spec.keyKinds.length === 0) return []
  return [...keys].filter(([key, kind]) => !keyFault('', spec, key, kind)).map(([key]) => key)
}
