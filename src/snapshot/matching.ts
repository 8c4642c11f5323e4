import { isEntityId } from '../core/arrays.js'
import { own } from '../core/data.js'
import { describe, PicketError } from '../core/errors.js'
import type { Tree } from '../core/node.js'
import { assertTree, fingerprintOf } from '../core/tree.js'
import { warnOnce } from '../core/warnings.js'
import type { Group } from '../runtime/group.js'
import type { Runtime } from '../runtime/runtime.js'
import type { Key } from '../state/key.js'
import { damaged, type RestoreOptions, refuse, type SavedState, type SavedTree } from './format.js'
import { typeName } from './packing.js'
import { savedFields } from './rows.js'

/** By name, the trees that have been in a snapshot. A restore needs them even if the game has let go of them. */
const keptTrees = new WeakMap<Runtime, Map<string, Tree<never>>>()

export function keepTrees(runtime: Runtime): void {
  const kept = keptTrees.get(runtime) ?? new Map()
  for (const { tree } of runtime.agents.groups) kept.set(tree.name, tree)
  keptTrees.set(runtime, kept)
}

/** The engine's own keys, less the local ones of other trees. By name, so that the order of a schema decides nothing. */
export function savedKeys({ agents, blackboard }: Runtime, groups: readonly Group[] = agents.groups): Key[] {
  const inUse = new Set(groups.flatMap(({ lowered }) => lowered.locals.map(({ name }) => name)))
  const isSaved = (key: Key): boolean => key.type !== undefined && (!key.isLocal || inUse.has(key.name))
  return [...blackboard.keys.values()].filter(isSaved).sort((a, b) => (a.name < b.name ? -1 : 1))
}

/** The group that takes a saved tree's agents. */
interface Match {
  readonly group: Group
  /** The tree is not the one that was saved, so its agents start again. */
  readonly isChanged: boolean
}

/** The id that each of a snapshot's entities has now. */
export function matchEntities({ handles }: Runtime, saved: readonly number[], { idMap }: RestoreOptions): number[] {
  if (!Array.isArray(saved) || !saved.every(isEntityId)) damaged('its entities cannot be read')
  if (idMap !== undefined && typeof idMap?.get !== 'function')
    throw new PicketError(`idMap must be a Map, got ${describe(idMap)}`)
  const taken = new Set<number>()
  return saved.map((old) => {
    const entity = idMap ? idMap.get(old) : old
    if (!isEntityId(entity)) throw new PicketError(`idMap has no id for the snapshot's entity ${old}`)
    if (!handles.exists(entity)) refuse(`the snapshot needs entity ${entity}, which does not exist`)
    if (taken.has(entity)) throw new PicketError(`two of the snapshot's entities would become entity ${entity}`)
    taken.add(entity)
    return entity
  })
}

export function matchTrees(runtime: Runtime, saved: readonly SavedTree[], options: RestoreOptions): Match[] {
  const { trees = [], migrate } = options
  if (!Array.isArray(trees)) throw new PicketError(`"trees" must be a list of trees, got ${describe(trees)}`)
  for (const tree of trees) assertTree(tree)
  const running = runtime.agents.groups.map((group) => group.tree)
  // What runs under a file's name may be the editor's version of it, which a restore must not undo.
  const live = Array.from(runtime.liveTrees ?? [], ({ tree }) => tree).filter(
    ({ name }) => !running.some((tree) => tree.name === name),
  )
  const current = [...trees, ...running, ...live]
  // A tree that the snapshot holds as it is may share its name with another, but is no new version of it.
  const isSaved = (tree: Tree<never>): boolean =>
    saved.some(({ name, fingerprint }) => tree.name === name && fingerprintOf(tree) === fingerprint)
  const updated = new Set([...trees, ...live].filter((tree) => !isSaved(tree)).map(({ name }) => name))
  // Without a migration, only the remembered version can take the saved agents.
  const known = [...current, ...rememberedTrees(runtime).filter(({ name }) => !(migrate && updated.has(name)))]
  const unused = new Set(known)

  return saved.map(({ name, fingerprint, slots }) => {
    const same = [...unused].find((tree) => tree.name === name && fingerprintOf(tree) === fingerprint)
    const tree = same ?? known.find((namesake) => namesake.name === name)
    if (!tree) refuse(`the snapshot needs a tree named ${describe(name)}; pass it in the option "trees"`)
    if (same) unused.delete(same)
    if (same && updated.has(name) && !current.includes(same))
      warnOnce(
        `the restored agents run the old version of the tree ${describe(name)} that they were saved with; the option "migrate" moves them to the new one`,
      )
    const group = runtime.groupFor(tree)
    const slotNames = savedFields({ fields: group.rows.layout.slots }).map((slot) => slot.name)
    const change = same
      ? mismatch(`hooks or memory in tree "${name}"`, Object.keys(slots), slotNames)
      : `the snapshot was made for another version of the tree ${describe(name)}: its nodes or parameters differ`
    if (change && !migrate) refuse(change + MIGRATION_HINT)
    return { group, isChanged: change !== undefined }
  })
}

/** The last tree of each name that has had agents, or been saved. */
function rememberedTrees(runtime: Runtime): Tree<never>[] {
  const latest = new Map(keptTrees.get(runtime))
  for (const [name, tree] of runtime.knownTrees) if (tree.deref()) latest.set(name, tree.deref()!)
  return [...latest.values()]
}

/** The keys to fill. Only in a migration can the snapshot lack one of them. */
export function matchKeys(
  runtime: Runtime,
  saved: SavedState['keys'],
  groups: Group[],
  options: RestoreOptions,
): Key[] {
  const keys = savedKeys(runtime, groups)
  const names = keys.map((key) => key.name)
  checkNames('keys', Object.keys(saved), names, !!options.migrate)
  for (const { name, type } of keys) {
    const [was, is] = [own(saved, name), typeName(type!)]
    if (was !== undefined && was?.type !== is) {
      refuse(`the snapshot's key "${name}" is ${was?.type}, but here it is ${is}`)
    }
  }
  return keys
}

/** Refuses names that differ, unless `migrate` is true. Leave it out where no migration would accept that. */
export function checkNames(
  what: string,
  saved: readonly string[],
  present: readonly string[],
  migrate?: boolean,
): void {
  const change = mismatch(what, saved, present)
  if (change && !migrate) refuse(migrate === undefined ? change : change + MIGRATION_HINT)
}

const MIGRATION_HINT = '; the option "migrate" accepts that'

function mismatch(what: string, saved: readonly string[], present: readonly string[]): string | undefined {
  const [inSaved, inPresent] = [new Set(saved), new Set(present)]
  const extra = saved.find((name) => !inPresent.has(name))
  const missing = present.find((name) => !inSaved.has(name))
  if (extra === undefined && missing === undefined) return undefined
  const detail = extra === undefined ? `it lacks ${describe(missing)}` : `it has ${describe(extra)}, which is not here`
  return `the snapshot was made with other ${what}: ${detail}`
}
