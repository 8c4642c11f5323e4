import { type Json, mapValues } from '../../core/data.js'
import { checkOptions } from '../../core/errors.js'
import type { NodeType } from '../../core/node.js'
import { NAMED_KINDS, type Param, takesTreeParam } from '../../core/params.js'
import { createLibrary, isStockName, type Nodes } from '../library.js'
import { KEY_KINDS, PARAM_FIELDS, VERSION } from './declarations.js'

const NAME = { type: 'string', minLength: 1 }
const ref = (name: string): Json => ({ $ref: `#/definitions/${name}` })
const closed = (properties: Record<string, Json>, required: string[]): { [keyword: string]: Json } => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
})

/** A JSON Schema (draft 7) for tree files, with which an editor completes and checks stock nodes and the game's. */
export function treeSchema(options: { readonly nodes?: Nodes } = {}): Json {
  checkOptions('treeSchema', options, ['nodes'])
  const { all, language } = createLibrary(options)
  const types = [...all]
  const known = { enum: [...all.keys(), 'subtree'] }
  const tree = {
    name: NAME,
    params: { type: 'object', additionalProperties: ref('declaration') },
    keys: { type: 'object', additionalProperties: { enum: KEY_KINDS } },
    root: ref('node'),
  }
  const subtree = closed({ type: {}, tree: NAME, params: { type: 'object' } }, ['tree'])
  const subtrees = { type: 'object', additionalProperties: closed(tree, ['root']) }
  const fields = { $schema: { type: 'string' }, version: { const: VERSION }, ...tree, subtrees }
  const leaves = {
    type: 'object',
    propertyNames: { ...NAME, not: { enum: reservedIn(known.enum) } },
    additionalProperties: ref('leaf'),
  }
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Picket tree',
    ...closed(language ? { ...fields, leaves } : fields, ['version', 'root']),
    ...(language && UNLESS_LEAVES),
    definitions: {
      node: {
        type: 'object',
        properties: { type: language ? { anyOf: [known, NAME] } : known },
        required: ['type'],
        // With a condition for each type, an editor reports the one real fault, not one for every other type.
        allOf: [
          ...types.map(([name, type]) => whenType(name, nodeSchema(type, language !== undefined))),
          whenType('subtree', subtree),
        ],
        ...(language && {
          if: { properties: { type: known } },
          else: closed({ type: {}, params: { type: 'object' }, children: { type: 'array', maxItems: 0 } }, []),
        }),
      },
      ...(language && languageDefinitions(known)),
      fromKey: closed({ key: NAME }, ['key']),
      fromParam: closed({ param: NAME }, ['param']),
      declaration: closed(
        {
          type: { enum: Object.keys(PARAM_FIELDS) },
          default: {},
          min: { type: 'number' },
          max: { type: 'number' },
          kind: { enum: NAMED_KINDS },
          integer: { type: 'boolean' },
          options: { type: 'array', items: NAME, minItems: 1 },
        },
        ['type'],
      ),
    },
  }
}

const TREE_OF_KNOWN = { type: 'object', properties: { root: ref('knownNode') } }

/** A schema cannot look up a file's leaves. So a leaf may have any name in a file that defines some, and in no other. */
const UNLESS_LEAVES = {
  if: { properties: { leaves: {} }, required: ['leaves'] },
  else: { properties: { root: ref('knownNode'), subtrees: { type: 'object', additionalProperties: TREE_OF_KNOWN } } },
}

const reservedIn = (names: string[]): string[] =>
  names.filter((name) => isStockName(name) || name === 'check' || name === 'act')

function languageDefinitions(known: Json): Record<string, Json> {
  const code: Json = { anyOf: [{ type: 'string' }, { type: 'array', items: { type: 'string' } }] }
  const params = { type: 'object', additionalProperties: ref('declaration') }
  return {
    knownNode: { type: 'object', properties: { type: known, children: { type: 'array', items: ref('knownNode') } } },
    expression: closed({ expr: { type: 'string' } }, ['expr']),
    leaf: {
      ...closed({ params, check: code, act: code }, []),
      oneOf: ['check', 'act'].map((role) => ({ properties: { [role]: {} }, required: [role] })),
    },
  }
}

function whenType(name: string, schema: Json): Json {
  // biome-ignore lint/suspicious/noThenProperty: a JSON Schema keyword
  return { if: { type: 'object', properties: { type: { const: name } }, required: ['type'] }, then: schema }
}

function nodeSchema({ params, children }: NodeType, hasLanguage: boolean): Json {
  const required = Object.keys(params).filter((name) => !params[name]!.optional)
  const count: Record<string, number> =
    typeof children === 'string'
      ? { minItems: children === 'many' ? 1 : 0 }
      : { minItems: children.length, maxItems: children.length }
  return closed(
    {
      type: {},
      params: closed(
        mapValues(params, (spec) => paramSchema(spec, hasLanguage)),
        required,
      ),
      children: { type: 'array', items: ref('node'), ...count },
    },
    [...(required.length > 0 ? ['params'] : []), ...(count.minItems ? ['children'] : [])],
  )
}

function paramSchema(spec: Param, hasLanguage: boolean): Json {
  const fromKey = spec.keyKinds.length > 0 ? [ref('fromKey')] : []
  const isNumber = spec.schema.type === 'number' || spec.schema.type === 'integer'
  const expression = hasLanguage && isNumber && spec.keyKinds.length > 0 ? [ref('expression')] : []
  return {
    description: spec.expects,
    anyOf: [spec.schema, ...fromKey, ...(takesTreeParam(spec) ? [ref('fromParam')] : []), ...expression],
    ...(spec.default !== undefined && { default: spec.default as Json }),
  }
}
