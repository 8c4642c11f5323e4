import { addFunctions, type ExprFunction } from '../expr/index.js'
import { inferUsage, mockFunction, type Usage } from '../expr/tools.js'
import { FileError, loadTree, writeTree } from '../formats/index.js'
import { decodeFile, isScriptFile } from '../formats/source.js'
import { type BehaviorEngine, type BlackboardSchema, createBehaviorEngine, type Tree, type TreeNode } from '../index.js'
import { CommandError, FAILED } from './command.js'
import { type Game, isTokenNode } from './game.js'
import type { KeyValue } from './key-values.js'
import { CODE_LEAVES, withLanguage } from './language.js'
import { callbacksOf, isCall, isStockName, leafName, nodesOf, quoteIfNeeded, refuseNameClash } from './leaves.js'
import { blackboardOf, keysInTree } from './mocked-keys.js'
import { ENTITY, type Mock, MockRunner } from './mocks.js'
import { canBeGlobal, wordsIn } from './script-names.js'
import { openTree, readBytes } from './tree-file.js'

interface Mocked {
  readonly tree: Tree
  readonly runner: MockRunner
  /** The keys that the tree may use, besides the runner's facts. */
  readonly keys: BlackboardSchema
  /** Present if the tree has expressions. */
  readonly code?: {
    /** A mock for each function that they call. */
    readonly functions: readonly ExprFunction[]
    /** The tree before its leaves were mocked, which knows the positions in the file. */
    readonly original: Tree
  }
}

/** A file's tree, with mocks for its leaves. */
export function openMocked(
  file: string,
  mocks: ReadonlyMap<string, Mock>,
  game: Game,
  values: readonly KeyValue[],
): Mocked {
  return isScriptFile(file) ? mockScript(file, mocks) : mockLeaves(file, mocks, game, values)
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
function mockLeaves(file: string, mocks: ReadonlyMap<string, Mock>, game: Game, values: readonly KeyValue[]): Mocked {
  const original = openTree(file, game, [...mocks.keys()])
  refuseNameClash(file, original)
  const usage = inferUsage(
    original,
    game.exprFunctions,
    values.map(({ key, value }) => [key, value]),
  )
  const { nodes } = nodesOf(original)
  const paramsOf = new Map<string, Set<string>>()
  for (const node of nodes) {
    const name = node.type.language && mocks.has(node.type.name) ? node.type.name : leafName(node)
    if (name !== undefined)
      paramsOf.set(name, new Set([...(paramsOf.get(name) ?? []), ...(isCall(node) ? [] : Object.keys(node.params))]))
  }
  const unmocked = [...paramsOf.keys()].filter((name) => !mocks.has(name))
  if (unmocked.length > 0)
    console.error(`These leaves have no mock, and always succeed: ${unmocked.map(quoteIfNeeded).join(', ')}`)
  const unused = [...mocks.keys()].filter((name) => !paramsOf.has(name) && !usage.functions.has(name))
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
      nodes: withLanguage(
        [...paramsOf].map(([name, params]) => runner.asNode(name, nodeName(name), params)),
        CODE_LEAVES,
      ),
      functions: Object.fromEntries(nodes.flatMap(callbacksOf).map((call) => [nodeName(call), () => {}])),
    }),
  )
  const code = usage.hasCode ? { functions: mockFunctions(usage, mocks, runner), original } : undefined
  return { tree, runner, keys: keysInTree(tree, usage), code }
}

function mockFunctions({ functions }: Usage, mocks: ReadonlyMap<string, Mock>, runner: MockRunner): ExprFunction[] {
  const unmocked = [...functions.keys()].filter((name) => !mocks.has(name))
  if (unmocked.length > 0)
    console.error(`These functions have no mock, and give true, 0 or null: ${unmocked.map(quoteIfNeeded).join(', ')}`)
  return [...functions].map(([name, signature]) =>
    mockFunction(name, signature, mocks.has(name) ? runner.asFunction(name) : undefined),
  )
}

/** Attaches the mocked tree. A fault in an expression is reported at its position in the file. */
export function attachMocked(file: string, behavior: BehaviorEngine, { tree, keys, code }: Mocked): void {
  addFunctions(behavior, ...(code?.functions ?? []))
  withMockErrors(file, () => {
    try {
      behavior.attach(ENTITY, tree)
    } catch (error) {
      const located = code && error instanceof FileError && faultOnAttach(code.original, keys, code.functions)
      // The paths differ where a mock has another label, so only the ends of the causes are compared.
      const causeOf = ({ faults }: FileError): string | undefined => faults[0]!.cause.split(': ').at(-1)
      throw located && causeOf(located) === causeOf(error) ? new CommandError(located.message, FAILED) : error
    }
  })
}

function faultOnAttach(
  tree: Tree,
  blackboard: BlackboardSchema,
  functions: readonly ExprFunction[],
): FileError | undefined {
  const behavior = createBehaviorEngine({ blackboard })
  addFunctions(behavior, ...functions)
  try {
    behavior.attach(ENTITY, tree)
  } catch (error) {
    if (error instanceof FileError) return error
  }
  return undefined
}

/** The mocked tree is loaded from generated text, so its faults are shown without their positions. */
function withMockErrors<T>(file: string, work: () => T): T {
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
