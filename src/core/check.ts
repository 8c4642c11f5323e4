import { own } from './data.js'
import { describe, unknownName } from './errors.js'
import type { Place } from './node.js'
import { type AnyNode, isNode } from './node.js'
import { isParamRef, keyFault, keyNamedBy, type ParamSpecs, paramFault, takesTreeParam } from './params.js'
import { localKindOf } from './place.js'

/** Both count subtrees as expanded. They bound the stack and the size of a program. */
export const MAX_DEPTH = 200
export const MAX_NODES = 50_000

interface TreeFault {
  readonly place: Place
  /** The parameter at fault, if it is one. */
  readonly param?: string
  readonly cause: string
}

interface TreeCheck {
  readonly faults: TreeFault[]
  readonly size: number
  readonly depth: number
}

/** Finds every fault of a tree in one walk, and measures it. */
export function checkTree(name: string, root: AnyNode, treeParams: ParamSpecs): TreeCheck {
  const faults: TreeFault[] = []
  let size = 0
  let deepest = 0

  /** Returns false if the branch is malformed, so that its ancestors' own checks do not walk it. */
  const visit = (place: Place, depth: number): boolean => {
    const { node } = place
    if (limitFault(size, deepest)) return false
    size += 1 + (node.type.body?.size ?? 0)
    deepest = Math.max(deepest, depth + (node.type.body?.depth ?? 0))
    const report = (cause: string | undefined, param?: string): boolean => {
      if (cause) faults.push({ place, cause, param })
      return !cause
    }
    let isWellFormed = report(limitFault(size, deepest)) && report(childrenFault(node))
    let hasValidParams = true
    for (const param of Object.keys({ ...node.params, ...node.type.params })) {
      if (!report(argumentFault(place, param, treeParams), param)) hasValidParams = false
    }
    node.children.forEach((child, index) => {
      if (isNode(child) && !visit({ node: child, above: place, index }, depth + 1)) isWellFormed = false
    })
    if (isWellFormed && hasValidParams) report(node.type.check?.(node, place))
    return isWellFormed
  }

  visit({ node: root, above: name, index: 0 }, 1)
  return { faults, size, depth: deepest }
}

function limitFault(size: number, depth: number): string | undefined {
  if (size > MAX_NODES) return `the tree has more than ${MAX_NODES} nodes, counting subtrees`
  return depth > MAX_DEPTH ? `the tree is more than ${MAX_DEPTH} levels deep, counting subtrees` : undefined
}

export function notANode(value: unknown): string {
  return `must be a node, got ${describe(value)}${typeof value === 'function' ? '; call it to make one' : ''}`
}

function childrenFault({ type, children }: AnyNode): string | undefined {
  const invalid = children.findIndex((child) => !isNode(child))
  if (invalid >= 0) return `child ${invalid} ${notANode(children[invalid])}`
  if (type.children === 'any') return undefined
  if (type.children === 'many') return children.length > 0 ? undefined : 'needs at least one child'
  const wanted = type.children.length
  if (children.length === wanted) return undefined
  if (wanted === 0) return `takes no children, got ${children.length}`
  return `needs ${wanted === 1 ? 'one child' : `${wanted} children (${type.children.join(', ')})`}, got ${children.length}`
}

function argumentFault(place: Place, name: string, treeParams: ParamSpecs): string | undefined {
  const { type, params } = place.node
  const spec = own(type.params, name)
  if (!spec) return unknownName('parameter', name, Object.keys(type.params))
  const value = own(params, name)
  const key = keyNamedBy(spec, value)
  const local = key === undefined ? undefined : localKindOf(place, key)
  if (!isParamRef(value)) return paramFault(name, spec, value) ?? (local && keyFault(name, spec, key!, local))
  if (!own(treeParams, value.param)) return unknownName('tree parameter', value.param, Object.keys(treeParams))
  return takesTreeParam(spec) ? undefined : `"${name}" takes a constant, not a tree parameter`
}
