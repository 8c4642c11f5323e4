import { describe, unknownName } from '../../core/errors.js'
import type { NodeType } from '../../core/node.js'
import { LIST, NAME, OBJECT, optional, record } from '../../core/validate.js'
import { type AstFile, type AstNode, type AstTree, astNode } from '../ast.js'
import { type Located, locatedRecord, validateLocated } from '../located.js'
import type { Faults } from '../source.js'
import { propertyOf } from './calls.js'
import { ATTRIBUTES, CALLBACKS, GUARDS, NODE_KEYWORDS } from './forms.js'

const NODE = { ...record({ type: NAME }), noun: 'a node' }

/** mistreevous's JSON has a root node or a list of them at the top, where ours has `version`. */
export function isMistreevous({ items, fields }: Located): boolean {
  return items !== undefined || (fields?.has('type') === true && !fields.has('version'))
}

/** mistreevous's JSON, or MDSL that has been parsed into its shape. */
export function readMistreevous(data: Located, name: string, faults: Faults): AstFile {
  let main: AstTree | undefined
  const subtrees = new Map<string, AstTree>()
  for (const root of data.items ?? [data]) {
    const id = root.fields && validateLocated(record({ id: optional(NAME) }), root, faults)?.id
    const tree = { name: id ?? name, params: {}, root: readNode(root, faults, true) }
    if (id === undefined ? main : subtrees.has(id)) {
      faults.add(
        root.at,
        id === undefined ? 'only one root may be without a name' : `there is a root named ${describe(id)} already`,
      )
    } else if (id === undefined) main = tree
    else subtrees.set(id, tree)
  }
  return { main: main ?? faults.stop(data.at, 'there is no root without a name to be the main tree'), subtrees }
}

function readNode(data: Located, faults: Faults, atTop = false): AstNode {
  // The MDSL parser gives undefined for a node whose fault it has reported.
  if (data.value === undefined) return astNode(undefined, data.at)
  const { fields = new Map<string, Located>() } = data
  const type = validateLocated(NODE, data, faults)?.type
  const { at } = fields.get('type') ?? data
  const keyword =
    type === undefined
      ? undefined
      : (NODE_KEYWORDS.get(type) ?? faults.add(at, unknownName('node', type, NODE_KEYWORDS.keys())))
  if (!keyword) return astNode(undefined, at)
  if (atTop !== (type === 'root'))
    faults.add(at, atTop ? `expected a root at the top, got ${type}` : 'a root cannot be inside another node')

  const attribute = ATTRIBUTES.map((name) => fields.get(name)).find(Boolean)
  if (type === 'branch') {
    if (attribute)
      faults.add(attribute.at, 'a branch cannot have guards or callbacks; put them on the root that it names')
    const tree = validateLocated(record({ ref: NAME }), data, faults)?.ref
    return { ...astNode('subtree', fields.get('ref')?.at ?? at), tree }
  }

  const child = keyword.childField === 'child' ? fields.get('child') : undefined
  if (keyword.childField === 'child' && !child) return astNode(faults.add(at, `${type} needs a child`), at)
  if (keyword.childField === 'children') validateLocated(record({ children: optional(LIST) }), data, faults)
  const below = child ? [child] : (keyword.childField && fields.get('children')?.items) || []
  const children = below.map((node) => readNode(node, faults))
  if (type === 'root' && !attribute) return children[0]!

  const params =
    keyword.argsField === 'call'
      ? callOf(data, faults)
      : pick(fields, keyword.argsField && keyword.argsField !== 'id' ? [keyword.argsField] : [])
  return withAttributes(fields, astNode(keyword.nodeType, params.get('call')?.at ?? at, children, params), faults)
}

/** Wraps a node in its callbacks, then in `until`, and outermost in `while`. */
function withAttributes(fields: ReadonlyMap<string, Located>, node: AstNode, faults: Faults): AstNode {
  const callbacks = [...pick(fields, CALLBACKS)].map(
    ([name, data]) => [name, locatedRecord(data.at, callOf(data, faults))] as const,
  )
  const inner = callbacks.length > 0 ? astNode('mdsl.callbacks', callbacks[0]![1].at, [node], new Map(callbacks)) : node
  return [...pick(fields, GUARDS)].reduceRight((body, [name, data]) => {
    const call = callOf(data, faults)
    const test = astNode('mdsl.condition', call.get('call')?.at ?? data.at, [], call)
    const outcome = data.fields?.get('succeedOnAbort')
    const params = new Map(outcome && outcome.value !== false ? [['succeedOnAbort', outcome]] : [])
    return astNode(`mdsl.${name}`, data.at, [test, body], params)
  }, inner)
}

function callOf(data: Located, faults: Faults): Map<string, Located> {
  validateLocated({ ...OBJECT, noun: 'a guard or callback' }, data, faults)
  const { fields = new Map<string, Located>() } = data
  return pick(fields, fields.get('args')?.items?.length === 0 ? ['call'] : ['call', 'args'])
}

function pick(fields: ReadonlyMap<string, Located>, names: readonly string[]): Map<string, Located> {
  return new Map(names.filter((name) => fields.has(name)).map((name) => [name, fields.get(name)!]))
}

/** A call to a name that is one of the game's Picket nodes becomes that node, with the arguments as its parameters in order. */
export function preferGameLeaf(leaf: AstNode, game: ReadonlyMap<string, NodeType>, faults: Faults): AstNode {
  const call = leaf.type === 'mdsl.action' || leaf.type === 'mdsl.condition' ? leaf.params.get('call') : undefined
  const args = leaf.params.get('args')
  const type = typeof call?.value === 'string' && (!args || args.items) && game.get(call.value)
  if (!type) return leaf
  const names = Object.keys(type.params)
  const extra = args?.items?.[names.length]
  if (extra) faults.add(extra.at, `${type.name} takes ${names.length} argument${names.length === 1 ? '' : 's'}`)
  const params = (args?.items ?? []).slice(0, names.length).map(({ at, value }, index) => {
    const key = propertyOf(value)
    return [names[index]!, { at, value: key === undefined ? value : { key } }] as const
  })
  return { ...astNode(type.name, call.at, leaf.children, new Map(params)), isCall: true }
}
