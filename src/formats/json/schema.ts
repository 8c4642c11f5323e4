import { type Json, mapValues } from '../../core/data.js'
import { checkOptions } from '../../core/errors.js'
import type { NodeType } from '../../core/node.js'
import { NAMED_KINDS, type Param, takesTreeParam } from '../../core/params.js'
import { createLibrary, type Nodes } from '../library.js'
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
  const types = [...createLibrary(options).all]
  const tree = {
    name: NAME,
    params: { type: 'object', additionalProperties: ref('declaration') },
    keys: { type: 'object', additionalProperties: { enum: KEY_KINDS } },
    root: ref('node'),
  }
  const subtree = closed({ type: {}, tree: NAME, params: { type: 'object' } }, ['tree'])
  const subtrees = { type: 'object', additionalProperties: closed(tree, ['root']) }
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Picket tree',
    ...closed({ $schema: { type: 'string' }, version: { const: VERSION }, ...tree, subtrees }, ['version', 'root']),
    definitions: {
      node: {
        type: 'object',
        properties: { type: { enum: [...types.map(([name]) => name), 'subtree'] } },
        required: ['type'],
        // With a condition for each type, an editor reports the one real fault, not one for every other type.
        allOf: [...types.map(([name, type]) => whenType(name, nodeSchema(type))), whenType('subtree', subtree)],
      },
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

function whenType(name: string, schema: Json): Json {
  // biome-ignore lint/suspicious/noThenProperty: a JSON Schema keyword
  return { if: { type: 'object', properties: { type: { const: name } }, required: ['type'] }, then: schema }
}

function nodeSchema({ params, children }: NodeType): Json {
  const required = Object.keys(params).filter((name) => !params[name]!.optional)
  const count: Record<string, number> =
    typeof children === 'string'
      ? { minItems: children === 'many' ? 1 : 0 }
      : { minItems: children.length, maxItems: children.length }
  return closed(
    {
      type: {},
      params: closed(mapValues(params, paramSchema), required),
      children: { type: 'array', items: ref('node'), ...count },
    },
    [...(required.length > 0 ? ['params'] : []), ...(count.minItems ? ['children'] : [])],
  )
}

function paramSchema(spec: Param): Json {
  const fromKey = spec.keyKinds.length > 0 ? [ref('fromKey')] : []
  return {
    description: spec.expects,
    anyOf: [spec.schema, ...fromKey, ...(takesTreeParam(spec) ? [ref('fromParam')] : [])],
    ...(spec.default !== undefined && { default: spec.default as Json }),
  }
}
