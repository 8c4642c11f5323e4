import { checkOptions, describe, messageOf, PicketError } from '../core/errors.js'
import type { BlackboardSchema } from '../core/keys.js'
import type { Tree } from '../core/node.js'
import { checkedFunction } from '../core/settings.js'
import type { BehaviorSystem } from '../runtime/api.js'
import { type Runtime, runtimeOf } from '../runtime/runtime.js'
import { contentOf, LOAD_OPTIONS, type LoadTreeOptions, loadTree, type TreeSource } from './load.js'
import { runScript, type ScriptFunction, type ScriptOptions } from './script/run.js'
import { decodeFile, FileError } from './source.js'

/** What the Vite plugin gives for `import file from './guard.json?tree'`. */
export interface TreeFile {
  /** Its name, for messages. */
  readonly file: string
  /** JSON or MDSL, or a script as a function. */
  readonly source: TreeSource | ScriptFunction
  /** @internal The Vite plugin calls each after it has changed `source`. */
  readonly listeners?: Set<() => void>
  /** @internal Only the development server gives this. */
  readonly dev?: DevFile
}

/** @internal What the development server adds to a tree file. */
export interface DevFile {
  /** Tells it that the game could not start on this file. */
  failed(error: unknown): void
  /** Absent if the file cannot be saved. */
  readonly saving?: FileSaving & { readonly text: string }
}

/** How the editor writes a tree file under the development server. */
export interface FileSaving {
  /** The names that the plugin lets a script use. */
  readonly globals: readonly string[]
  /** Rejects with the reason, as when the file no longer holds the text whose hash is `base`. */
  save(text: string, base: string): Promise<void>
}

/** Those of `loadTree`, and for a script its `globals`. */
export interface LiveTreeOptions extends Omit<LoadTreeOptions, 'file'>, Omit<ScriptOptions, 'file'> {
  /** Hears of each reload, with the error if the old tree had to stay. By default errors go to `console.error`. */
  readonly onReload?: (error: Error | undefined) => void
}

/** A tree that follows its file. */
export interface LiveTree {
  /** The latest good version. Read it anew for each `attach`. */
  readonly tree: Tree
  /** Moves every agent to a new version. If that is faulty, returns the error and leaves the old one running. */
  reload(source: TreeSource | ScriptFunction): Error | undefined
  /** Stops following the file. */
  dispose(): void
}

const LIVE_OPTIONS = [...LOAD_OPTIONS.filter((name) => name !== 'file'), 'globals', 'onReload']

/**
 * Loads a tree file, and keeps a system's agents on its latest good version. Throws if the first version is faulty or
 * does not fit the blackboard, so create the systems that its nodes use first.
 */
export function liveTree<S extends BlackboardSchema>(
  behavior: BehaviorSystem<S>,
  file: TreeFile,
  options: LiveTreeOptions = {},
): LiveTree {
  const runtime = runtimeOf('liveTree', behavior)
  const liveFiles = liveFilesOf(runtime)
  checkOptions('liveTree', options, LIVE_OPTIONS)
  checkedFunction('liveTree: onReload', options.onReload)
  if (typeof file?.file !== 'string')
    throw new PicketError(
      `liveTree needs { file, source }, got ${describe(file)}; under the Vite plugin, import the file with ?tree`,
    )
  const { globals, onReload = (error) => error && console.error(error), ...others } = options
  const loadOptions = { ...others, file: file.file }

  const load = (source: TreeFile['source']): Version => {
    try {
      const tree =
        typeof source === 'function'
          ? runScript(source as ScriptFunction<unknown>, { file: file.file, globals })
          : loadTree(source, loadOptions)
      // With no agents to move, this only checks the tree against the blackboard.
      behavior.replace(tree, tree)
      // A script comes as a function, and only the development server gives its text.
      return { tree, text: textOf(source) ?? (source === file.source ? file.dev?.saving?.text : undefined) }
    } catch (thrown) {
      if (thrown instanceof FileError) throw thrown
      throw new PicketError(`${file.file}: ${messageOf(thrown)}`, { cause: thrown })
    }
  }
  let current: Version
  try {
    current = load(file.source)
  } catch (error) {
    file.dev?.failed(error)
    throw error
  }

  const earlier = new WeakSet<Tree<never>>()
  const moveTo = (source: TreeFile['source']): Error | undefined => {
    const previous = current.tree
    try {
      current = load(source)
    } catch (error) {
      return error as Error
    }
    behavior.replace(previous, current.tree)
    earlier.add(previous)
    // A rewind or a restore may have brought back agents on an older version.
    for (const { tree } of [...runtime.agents.groups]) if (earlier.has(tree)) behavior.replace(tree, current.tree)
    return undefined
  }
  const follow = (): void => void live.reload(file.source)
  const live: LiveTree = {
    get tree() {
      return current.tree
    },
    reload(source) {
      const error = moveTo(source)
      onReload(error)
      return error
    },
    dispose() {
      file.listeners?.delete(follow)
      liveFiles.delete(live)
      runtime.liveTrees?.delete(live)
    },
  }
  file.listeners?.add(follow)
  runtime.liveTrees ??= new Set()
  runtime.liveTrees.add(live)
  if (current.text !== undefined)
    liveFiles.set(live, {
      ...loadOptions,
      globals,
      tree: live,
      text: () => current.text ?? '',
      saving: file.dev?.saving,
    })
  return live
}

interface Version {
  readonly tree: Tree
  readonly text: string | undefined
}

function textOf(source: TreeFile['source']): string | undefined {
  return typeof source === 'function' ? undefined : decodeFile(contentOf(source))
}

/** A live tree that came from text, which the editor then edits as that text. */
export interface LiveFile extends LoadTreeOptions {
  readonly file: string
  readonly text: () => string
  readonly tree: LiveTree
  readonly globals?: ScriptOptions['globals']
  readonly saving?: FileSaving
}

const LIVE_FILES = Symbol.for('picket-ai.live-files')

export function liveFilesOf(runtime: Runtime): Map<LiveTree, LiveFile> {
  const holder = runtime as { [LIVE_FILES]?: Map<LiveTree, LiveFile> }
  holder[LIVE_FILES] ??= new Map()
  return holder[LIVE_FILES]
}
