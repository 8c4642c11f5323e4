import { own } from './data.js'
import type { KeyKind } from './keys.js'
import { type AnyNode, isNode, type Place } from './node.js'
import { isKeyRef, isParamRef } from './params.js'

/** The kind of a local key, if an ancestor declares one of this name. */
export function localKindOf({ above }: Place, key: string): KeyKind | undefined {
  if (typeof above === 'string') return undefined
  return own(above.node.type.locals?.(above.node) ?? {}, key) ?? localKindOf(above, key)
}

/** `IsPlayerInRange(60)`: a node as people read it. */
export function labelOf(node: AnyNode): string {
  const { type, params } = node
  // In the declared order, so that a label does not depend on how its file was written.
  const given = Object.keys({ ...type.params, ...params }).filter((name) => Object.hasOwn(params, name))
  const values = given.map((name) => params[name])
  return type.label?.(node) ?? (values.length > 0 ? `${type.name}(${values.map(show).join(', ')})` : type.name)
}

/** A parameter's value as it appears in a label. */
export function show(value: unknown, depth = 0): string {
  if (isKeyRef(value)) return `$${value.key}`
  if (isParamRef(value)) return `@${value.param}`
  if (typeof value !== 'object' || value === null) return typeof value === 'function' ? 'function' : String(value)
  if (depth > 2) return '…'
  const items = Object.values(value).map((item) => show(item, depth + 1))
  return `[${items.join(', ')}]`
}

/** `guard > selector > sequence[1] > Chase`. A node gets its index only where a sibling has the same label. */
export function pathOf({ node, above, index }: Place): string {
  const label = labelOf(node)
  if (typeof above === 'string') return `${above} > ${label}`
  const isAmbiguous = above.node.children.some((other, at) => at !== index && isNode(other) && labelOf(other) === label)
  return `${pathOf(above)} > ${label}${isAmbiguous ? `[${index}]` : ''}`
}
