// The blackboard of a dry run, which no game supplies.
import { type Guess, isConstantName, type Usage } from '../expr/tools.js'
import { type BlackboardSchema, key, type Tree } from '../index.js'
import { nodesOf } from './leaves.js'

const VIEW_MEMBERS = ['entity', 'dt', 'time', 'random']
const MAX_ENUM_NAMES = 256

type Column = BlackboardSchema[string]

/** The keys that the tree declares or needs, those that its code names, and one for every argument that could be a key's name. */
export function keysInTree(tree: Tree, usage: Usage): BlackboardSchema {
  const { nodes, trees } = nodesOf(tree)
  const kinds = new Map<string, string>()
  const note = (name: unknown, kind = 'unknown'): void => {
    if (typeof name === 'string' && (kind !== 'unknown' || !kinds.has(name))) kinds.set(name, kind)
  }
  for (const { type, params } of nodes.filter(({ type }) => !type.language)) {
    for (const name of [...(type.needs ?? []), ...(type.watches ?? [])]) note(name)
    for (const [name, given] of Object.entries(params)) {
      // A state may be named Running, and code still means the status.
      if (usage.hasCode && typeof given === 'string' && !type.params[name]!.namesKey && isConstantName(given)) continue
      const [kind] = type.params[name]!.keyKinds
      note((given as { key?: unknown } | null)?.key ?? given, kind === 'entity' || kind === 'vector' ? kind : undefined)
    }
  }
  for (const { keys = {} } of trees) for (const [name, kind] of Object.entries(keys)) note(name, kind)
  const inferred = [...usage.keys].filter(
    ([name, { kind }]) => (kind && kinds.get(name) !== 'object') || !kinds.has(name),
  )
  return {
    ...blackboardOf(kinds),
    ...Object.fromEntries(inferred.filter(isAllowed).map(([name, guess]) => [name, columnFor(guess, usage)])),
  }
}

const isAllowed = ([name]: readonly [string, unknown]): boolean =>
  !(name in Object.prototype || VIEW_MEMBERS.includes(name))

export function blackboardOf(kinds: ReadonlyMap<string, string>): BlackboardSchema {
  return Object.fromEntries([...kinds].filter(isAllowed).map(([name, kind]) => [name, columnOf(kind)]))
}

/** A plain array serves for any kind but an entity. */
function columnOf(kind: string): Column {
  if (kind === 'entity') return key.entity()
  if (kind === 'vector') return key.vec2()
  if (kind === 'boolean') return key.boolean()
  return [kind === 'object' ? undefined : 0]
}

/** Every enum has the same names, so that any can be copied to any other. It starts as an empty name. */
function columnFor({ kind, axes }: Guess, { enumNames }: Usage): Column {
  if (kind === 'enum') return key.enum([...new Set(['', ...enumNames])].slice(0, MAX_ENUM_NAMES))
  return axes && kind === 'vector' ? Object.fromEntries(axes.map((axis) => [axis, [0]])) : columnOf(kind ?? 'unknown')
}
