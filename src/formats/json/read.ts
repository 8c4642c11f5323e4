import { mapValues } from '../../core/data.js'
import * as is from '../../core/validate.js'
import { type AstFile, type AstNode, type AstTree, astNode } from '../ast.js'
import { type Located, validateLocated } from '../located.js'
import type { Faults } from '../source.js'
import { DECLARATION, KEY_KINDS, readParam, VERSION } from './declarations.js'

const TREE = {
  name: is.optional(is.NAME),
  params: is.optional(is.mapOf((name) => ({ ...DECLARATION, noun: `parameter "${name}"` }))),
  keys: is.optional(is.mapOf((name) => ({ ...is.oneOf(KEY_KINDS), noun: `key "${name}"` }))),
  root: { ...is.OBJECT, noun: 'a node' },
}
const SUBTREES = is.optional(is.mapOf(() => ({ ...is.record(TREE, 'refuse'), noun: 'a tree' })))
const FILE = is.record(
  { $schema: is.ANYTHING, version: is.ANYTHING, ...TREE, subtrees: SUBTREES, leaves: is.ANYTHING },
  'refuse',
)
const CHILDREN = is.optional(is.listOf({ ...is.OBJECT, noun: 'a node' }))
const NODE = { type: is.NAME, params: is.optional(is.OBJECT), children: CHILDREN }

/** Picket's own format. A faulty part reads as empty, so that one load finds every fault. */
export function readPicketJson(data: Located, name: string, faults: Faults): AstFile {
  if (!data.fields) faults.stop(data.at, 'a tree file holds an object with "version" and "root"')
  validateLocated(is.record({ version: is.version('the file', VERSION) }), data, faults)
  const { version } = data.value as { version?: unknown }
  if (typeof version === 'number' && version > VERSION) faults.throwIfAny()
  validateLocated(FILE, data, faults)
  const subtrees = [...(data.fields.get('subtrees')?.fields ?? [])]
  return {
    main: readTree(data, name, faults),
    subtrees: new Map(subtrees.map(([id, tree]) => [id, readTree(tree, id, faults)])),
    leaves: data.fields.get('leaves'),
  }
}

function readTree(data: Located, name: string, faults: Faults): AstTree {
  const [root, params, keys] = ['root', 'params', 'keys'].map((id) => data.fields?.get(id))
  const valuesOf = (part?: Located): Record<string, unknown> => (part?.fields ? Object(part.value) : {})
  return {
    name: nameIn(data, 'name') ?? name,
    root: root ? readNode(root, faults) : astNode(undefined, data.at),
    params: Object.freeze(mapValues(valuesOf(params), readParam)),
    keys: keys && Object.freeze(mapValues(valuesOf(keys), (kind) => KEY_KINDS.find((id) => id === kind) ?? 'unknown')),
    keysInFile: keys,
  }
}

function readNode(data: Located, faults: Faults): AstNode {
  const { fields } = data
  if (!fields) return astNode(undefined, data.at)
  const type = nameIn(data, 'type')
  const misplaced = type === 'subtree' ? undefined : fields.get('tree')
  if (misplaced) faults.add(misplaced.nameAt!, 'only a node of type "subtree" has "tree"')
  validateLocated(is.record({ ...NODE, tree: type === 'subtree' ? is.NAME : is.ANYTHING }, 'refuse'), data, faults)
  const children = fields.get('children')?.items?.map((child) => readNode(child, faults))
  const { at } = fields.get('type') ?? data
  return { ...astNode(type, at, children, fields.get('params')?.fields), tree: nameIn(data, 'tree') }
}

function nameIn({ fields }: Located, field: string): string | undefined {
  return is.validate(is.NAME, fields?.get(field)?.value, () => {})
}
