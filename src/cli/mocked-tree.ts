import { FileError, loadTree, writeTree } from '../formats/index.js'
import { decodeFile, isScriptFile } from '../formats/source.js'
import { type BlackboardSchema, key, type Tree, type TreeNode } from '../index.js'
import { CommandError, FAILED } from './command.js'
import { type Game, isTokenNode } from './game.js'
import { callbacksOf, isCall, isStockName, leafName, nodesOf, quoteIfNeeded } from './leaves.js'
import { type Mock, MockRunner } from './mocks.js'
import { canBeGlobal, wordsIn } from './script-names.js'
import { openTree, readBytes } from './tree-file.js'

const VIEW_MEMBERS = ['entity', 'dt', 'time', 'random']

interface Mocked {
  readonly tree: Tree
  readonly runner: MockRunner
  /** The keys that the tree may use, besides the runner's facts. */
  readonly keys: BlackboardSchema
}

/** A file's tree, with mocks for its leaves. */
export function openMocked(file: string, mocks: ReadonlyMap<string, Mock>, game: Game): Mocked {
  return isScriptFile(file) ? mockScript(file, mocks) : mockLeaves(file, mocks, game)
}

function mockScript(file: string, mocks: ReadonlyMap<string, Mock>): Mocked {
  const runner = new MockRunner(mocks)
  const names = [...mocks.keys()].filter(canBeGlobal)
  const globals = Object.fromEntries(names.map((name) => [name, runner.asFunction(name)]))
  const tree = openTree(file, { allowUnknownLeaves: true, globals })
  // Which keys its leaves will use cannot be known, so each of its words becomes one.
  const words = wordsIn(decodeFile(readBytes(file)))
  return { tree, runner, keys: blackboardOf(new Map(words.map((word) => [word, 'unknown']))) }
}

/** Loads the file once to learn its leaves, and again with a mock for each. */
function mockLeaves(file: string, mocks: ReadonlyMap<string, Mock>, game: Game): Mocked {
  const original = openTree(file, game)
  const { nodes } = nodesOf(original)
  const paramsOf = new Map<string, Set<string>>()
  for (const node of nodes) {
    const name = leafName(node)
    if (name !== undefined)
      paramsOf.set(name, new Set([...(paramsOf.get(name) ?? []), ...(isCall(node) ? [] : Object.keys(node.params))]))
  }
  const unmocked = [...paramsOf.keys()].filter((name) => !mocks.has(name))
  if (unmocked.length > 0)
    console.error(`These leaves have no mock, and always succeed: ${unmocked.map(quoteIfNeeded).join(', ')}`)
  const unused = [...mocks.keys()].filter((name) => !paramsOf.has(name))
  if (unused.length > 0)
    console.error(`These mocks match none of the game's leaves: ${unused.map(quoteIfNeeded).join(', ')}`)
  if (nodes.some(isTokenNode)) console.error('No director runs here, so every token is granted at once.')

  // The default mock is a condition. Under `restartOnChange` it must be event-driven, so there it is a fact.
  const observers = nodes.filter(({ params, children }) => params.restartOnChange && children.length > 0)
  const observed = new Set(observers.flatMap(({ children }) => leavesUnder(children[0]!)))
  const defaults = unmocked.map(
    (name) => [name, { kind: observed.has(name) ? 'fact' : 'condition', script: 'S' }] as const,
  )
  const runner = new MockRunner(new Map<string, Mock>([...mocks, ...defaults]))
  const tree = withMockErrors(file, () =>
    loadTree(JSON.stringify(JSON.parse(writeTree(original), withPlainCalls), withoutTokens), {
      nodes: [...paramsOf].map(([name, params]) => runner.asNode(name, nodeName(name), params)),
      functions: Object.fromEntries(nodes.flatMap(callbacksOf).map((call) => [nodeName(call), () => {}])),
    }),
  )
  return { tree, runner, keys: keysInTree(tree) }
}

/** The mocked tree is loaded from generated text, so its faults are shown without their positions. */
export function withMockErrors<T>(file: string, work: () => T): T {
  try {
    return work()
  } catch (error) {
    if (!(error instanceof FileError)) throw error
    throw new CommandError(error.faults.map(({ cause }) => `${file}: with these mocks, ${cause}`).join('\n'), FAILED)
  }
}

function leavesUnder(node: TreeNode<never>): string[] {
  const name = leafName(node)
  return name === undefined ? (node.type.body ? [node.type.body.root] : node.children).flatMap(leavesUnder) : [name]
}

/** A mistreevous function may be named like a stock node, but its mock may not. */
const nodeName = (name: string): string => (isStockName(name) ? `"${name}"` : name)

/** Drops the arguments of mistreevous calls. Mocks ignore them, and they may name what only the real agent has. */
function withPlainCalls(_: string, data: { type?: unknown; params?: Record<string, unknown> } | null): unknown {
  const plain = (given: unknown): object => ({ call: nodeName((given as { call: string }).call) })
  if (!data?.params) return data
  if (data.type === 'mdsl.action' || data.type === 'mdsl.condition') return { ...data, params: plain(data.params) }
  if (data.type !== 'mdsl.callbacks') return data
  return { ...data, params: Object.fromEntries(Object.entries(data.params).map(([when, call]) => [when, plain(call)])) }
}

/** Replaces each `withToken` with its child. */
function withoutTokens(name: string, data: { type?: unknown; children?: object[] } | null): unknown {
  return data?.type === 'withToken' && data.children ? withoutTokens(name, data.children[0]!) : data
}

/** The keys that the tree declares or needs, and one for every argument that could be a key's name. */
function keysInTree(tree: Tree): BlackboardSchema {
  const { nodes, trees } = nodesOf(tree)
  const kinds = new Map<string, string>()
  const note = (name: unknown, kind = 'unknown'): void => {
    if (typeof name === 'string' && (kind !== 'unknown' || !kinds.has(name))) kinds.set(name, kind)
  }
  for (const { type, params } of nodes) {
    for (const name of [...(type.needs ?? []), ...(type.watches ?? [])]) note(name)
    for (const [name, given] of Object.entries(params)) {
      const [kind] = type.params[name]!.keyKinds
      note((given as { key?: unknown } | null)?.key ?? given, kind === 'entity' || kind === 'vector' ? kind : undefined)
    }
  }
  for (const { keys = {} } of trees) for (const [name, kind] of Object.entries(keys)) note(name, kind)
  return blackboardOf(kinds)
}

function blackboardOf(kinds: ReadonlyMap<string, string>): BlackboardSchema {
  const allowed = [...kinds].filter(([name]) => !(name in Object.prototype || VIEW_MEMBERS.includes(name)))
  return Object.fromEntries(allowed.map(([name, kind]) => [name, columnOf(kind)]))
}

/** A plain array serves for any kind but an entity. */
function columnOf(kind: string): BlackboardSchema[string] {
  if (kind === 'entity') return key.entity()
  if (kind === 'vector') return key.vec2()
  if (kind === 'boolean') return key.boolean()
  return [kind === 'object' ? undefined : 0]
}
