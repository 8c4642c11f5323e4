import { nodeType } from '../compiler/code.js'
import { isRecord } from '../core/data.js'
import { type AnyNode, createNode, type NodeType, type TreeNode } from '../core/node.js'
import { constantOnly, optional, type Param, param } from '../core/params.js'
import { NAME } from '../core/validate.js'
import { LANGUAGE, parsedCodeOf } from './language.js'
import { lowerCodeLeaf } from './lower.js'
import { CODE, type Code, isCode, textOf } from './parsed-code.js'
import { namesOf } from './translate/names.js'
import { isPolled } from './watching.js'

/** Makes a leaf from code: a string, or a list of lines. `name` is what the inspector and messages call it. */
export interface CodeLeaf {
  (code: Code, name?: string): TreeNode
  /** With its parameters as a file gives them. */
  (params: { readonly code: Code; readonly name?: string }): TreeNode
  readonly type: NodeType
}

const MAX_LABEL = 60
const LINE = { type: 'string' }

const PARAMS: Readonly<Record<string, Param>> = {
  code: {
    ...constantOnly(param.string()),
    ...CODE,
    schema: { anyOf: [LINE, { type: 'array', items: LINE }] },
  },
  name: optional({ ...constantOnly(param.string()), accepts: NAME.accepts, schema: { ...LINE, minLength: 1 } }),
}

function labelOf({ type, params: { code, name } }: AnyNode): string {
  if (typeof name === 'string' && name !== '') return name
  const text = isCode(code)
    ? textOf(code)
        .slice(0, 4 * MAX_LABEL)
        .trim()
        .replace(/\s+/g, ' ')
    : ''
  return `${type.name}(${text.length > MAX_LABEL ? `${text.slice(0, MAX_LABEL).trimEnd()}…` : text})`
}

function codeLeaf(name: string, more: Pick<NodeType, 'kind' | 'watches' | 'polls'>): CodeLeaf {
  const type = Object.freeze(
    nodeType({
      name,
      ...more,
      params: PARAMS,
      language: LANGUAGE,
      label: labelOf,
      check: (node) => parsedCodeOf(node)?.syntaxFault,
      lower: (scope) =>
        lowerCodeLeaf(scope, parsedCodeOf(scope.node)!, namesOf(scope.bindings, scope.aliases, scope.tree.keys)),
    }),
  )
  const build = (first: unknown, shown?: unknown): TreeNode =>
    createNode(type, isRecord(first) ? first : { code: first, name: shown }, [])
  return Object.assign(build, { type })
}

/** A condition: `check('health < 0.3 * maxHealth')`. It watches the keys that it reads. */
export const check: CodeLeaf = /* @__PURE__ */ codeLeaf('check', {
  kind: 'condition',
  watches: [],
  polls(node) {
    const term = parsedCodeOf(node)?.term
    return term !== undefined && isPolled(term)
  },
})

/** An action: `act('anger += 10')`. It succeeds, unless it returns another status. */
export const act: CodeLeaf = /* @__PURE__ */ codeLeaf('act', { kind: 'action' })
