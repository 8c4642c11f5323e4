import { nodeType } from '../compiler/code.js'
import { mapValues } from '../core/data.js'
import { describe } from '../core/errors.js'
import type { NodeType } from '../core/node.js'
import * as is from '../core/validate.js'
import { DECLARATION, readParam } from '../formats/json/declarations.js'
import { type Located, validateLocated } from '../formats/located.js'
import { checkInFile, type FileContext } from './file-check.js'
import { lowerCodeLeaf } from './lower.js'
import { CODE, isCode, ParsedCode } from './parsed-code.js'
import { LITERALS, namesOf } from './translate/names.js'
import { isPolled } from './watching.js'

const FIELDS = {
  params: is.optional(is.mapOf((name) => ({ ...DECLARATION, noun: `parameter "${name}"` }))),
  check: is.optional(CODE),
  act: is.optional(CODE),
}
const LEAF = is.refine(
  is.record(FIELDS, 'refuse'),
  ({ check, act }) => (check === undefined) === (act === undefined) && 'a leaf has either "check" or "act"',
)
const LEAVES = is.mapOf((name) => ({ ...LEAF, noun: `leaf ${describe(name)}` }))

/** The node types under a file's "leaves". A faulty one still gets a type, so that its uses add no faults. */
export function readLeaves(
  leaves: Located,
  isTaken: (name: string) => boolean,
  context: Omit<FileContext, 'params'>,
): ReadonlyMap<string, NodeType> {
  const { faults } = context
  validateLocated({ ...LEAVES, noun: '"leaves"' }, leaves, faults)
  const types = new Map<string, NodeType>()
  for (const [name, leaf] of leaves.fields ?? []) {
    if (name === '') faults.add(leaf.nameAt!, 'a leaf needs a name')
    else if (isTaken(name) || name === 'check' || name === 'act')
      faults.add(leaf.nameAt!, `${describe(name)} is a stock node; give the leaf another name`)
    else types.set(name, leafType(name, leaf, context))
  }
  return types
}

function leafType(name: string, { fields }: Located, context: Omit<FileContext, 'params'>): NodeType {
  const declared = fields?.get('params')?.fields ?? new Map<string, Located>()
  for (const [param, { nameAt }] of declared)
    if (Object.hasOwn(LITERALS, param)) context.faults.add(nameAt!, `${name}: "${param}" cannot be a parameter`)
  const params = Object.freeze(mapValues(Object.fromEntries(declared), ({ value }) => readParam(value)))
  const role = fields?.has('act') ? 'act' : 'check'
  const given = fields?.get(role)
  const parsed = isCode(given?.value) ? new ParsedCode(given.value, role === 'act', given) : undefined
  if (parsed) checkInFile(parsed, 'leaf', name, { ...context, params })
  const polls = parsed?.term !== undefined && isPolled(parsed.term)
  return Object.freeze(
    nodeType({
      name,
      params,
      code: Object.freeze({ [role]: given?.value }),
      ...(role === 'act' ? { kind: 'action' } : { kind: 'condition', watches: [], polls: () => polls }),
      lower: (scope) => lowerCodeLeaf(scope, parsed!, namesOf(scope.args, new Map(), scope.tree.keys)),
    }),
  )
}
