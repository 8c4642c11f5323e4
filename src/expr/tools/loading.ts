import { isRecord } from '../../core/data.js'
import { type AnyNode, builderOf, type NodeType } from '../../core/node.js'
import { sequence } from '../../nodes/sequence.js'
import type { ExprFunction } from '../functions.js'
import { createLanguage } from '../language.js'
import { act, check } from '../nodes.js'

/**
 * Nodes that give a loader the language, with those of `check` and `act` that are in `names`.
 * With `functions`, a call of any other is a fault of the file.
 */
export function languageNodes(
  names: readonly string[],
  functions?: readonly ExprFunction[],
): { readonly type: NodeType }[] {
  const language = createLanguage(
    functions && new Map(functions.map((definition) => [definition.name, { definition }])),
  )
  const leaves = [check, act].filter(({ type }) => names.includes(type.name))
  // The copy of `sequence` only carries the language, in case there are no leaves. The loader still uses its own `sequence`.
  return [sequence, ...leaves].map(({ type }) => builderOf({ ...type, language }))
}

/** Whether it is a `check`, an `act` or a leaf that a file defines. */
export function isCodeLeaf({ type }: Pick<AnyNode, 'type'>): boolean {
  return type.language !== undefined || type.code !== undefined
}

/** Goes by shape, since a game's module may import another copy of the package than the command's. */
export function isFunctionDefinition(value: unknown): value is ExprFunction {
  if (!isRecord(value)) return false
  return typeof value.name === 'string' && Array.isArray(value.params) && typeof value.call === 'function'
}
