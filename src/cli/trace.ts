import { quote, wholeNumber } from '../demo/scenes/setup.js'
import { type BlackboardSchema, createBehaviorEngine, key, type Tree, type TreeNode } from '../index.js'
import { BAD_USAGE, blame, type Command, CommandError, FAILED, parse } from './command.js'
import { type Mock, Player, readMocks } from './mocks.js'
import {
  blameFile,
  callbacksOf,
  canBeGlobal,
  type Game,
  isCall,
  isScript,
  isStockName,
  leafName,
  nodesOf,
  openTree,
  readBytes,
  shown,
} from './tree-file.js'

const DEFAULT_TICKS = 20
const DEFAULT_DT = 0.125
const ENTITY = 0
const STATUS_NAMES = ['Failure', 'Success', 'Running']

export const trace: Command = {
  summary: 'dry-run a tree against mock leaves',
  help: `Usage: picket trace FILE [options]

Ticks a .json, .mdsl or .js tree for one agent, and prints what each tick did.
A leaf without a mock always succeeds. A .js file is run, with the mocks as its globals.

  --mock FILE   JSON that maps leaf names to {"kind": "action" | "condition" | "fact",
                "script": a repeating string of S, F and R}
  --ticks N     default ${DEFAULT_TICKS}
  --dt SECONDS  default ${DEFAULT_DT}
  --seed K      default 0
  --json        one {status, calls, aborts} line a tick`,

  run(args) {
    const { values, positionals } = parse(args, {
      mock: { type: 'string' },
      ticks: { type: 'string' },
      dt: { type: 'string' },
      seed: { type: 'string' },
      json: { type: 'boolean' },
    })
    const [file] = positionals
    if (file === undefined || positionals.length > 1) throw new CommandError('name one file', BAD_USAGE)
    const ticks = blame(BAD_USAGE, '', () => wholeNumber('ticks', values.ticks ?? DEFAULT_TICKS, 0, 10_000_000))
    const seed = blame(BAD_USAGE, '', () => wholeNumber('seed', values.seed ?? 0, 0, Number.MAX_SAFE_INTEGER))
    const dt = values.dt?.trim() === '' ? Number.NaN : Number(values.dt ?? DEFAULT_DT)
    if (!(Number.isFinite(dt) && dt >= 0))
      throw new CommandError(`dt must be a number of seconds, 0 or more, got ${quote(values.dt)}`, BAD_USAGE)
    const { mock } = values
    const mocks = mock === undefined ? new Map<string, Mock>() : blameFile(mock, () => readMocks(readBytes(mock), mock))

    const { tree, player } = isScript(file) ? mockScript(file, mocks) : mockLeaves(file, mocks)
    const behavior = createBehaviorEngine({
      blackboard: { ...blackboardFor(tree), ...player.facts },
      seed,
      onError(error) {
        throw new CommandError(`${file}: ${error.message}`, FAILED)
      },
    })
    blameFile(file, () => behavior.attach(ENTITY, tree))
    for (let tick = 0; tick < ticks; tick++) {
      player.startTick(tick, ENTITY)
      behavior.tick(dt)
      const status = STATUS_NAMES[behavior.statusOf(ENTITY)!]!
      const { calls, aborts } = player
      const words = `${String(tick).padStart(4)}  ${status}  ${calls.map(shown).join(' ')}${aborts.length > 0 ? `  aborted: ${aborts.map(shown).join(' ')}` : ''}`
      console.log(values.json ? JSON.stringify({ status: status[0], calls, aborts }) : words.trimEnd())
    }
  },
}

function mockScript(file: string, mocks: ReadonlyMap<string, Mock>): { tree: Tree; player: Player } {
  const player = new Player(mocks)
  const globals = Object.fromEntries(
    [...mocks.keys()].filter(canBeGlobal).map((name) => [name, player.asFunction(name, ENTITY)]),
  )
  return { tree: openTree(file, readBytes(file), { allowUnknownLeaves: true, globals }), player }
}

/** Loads the file once to learn its leaves, and again with a mock for each. */
function mockLeaves(file: string, mocks: Map<string, Mock>): { tree: Tree; player: Player } {
  const bytes = readBytes(file)
  const { nodes } = nodesOf(openTree(file, bytes, { allowUnknownLeaves: true }))
  const paramsOf = new Map<string, Set<string>>()
  const unmocked: string[] = []
  for (const node of nodes) {
    const name = leafName(node)
    if (name === undefined) continue
    const given = isCall(node)
      ? ((node.params.args ?? []) as unknown[]).map((_, index) => `arg${index}`)
      : Object.keys(node.params)
    paramsOf.set(name, new Set([...(paramsOf.get(name) ?? []), ...given]))
    if (mocks.has(name)) continue
    // A condition can stand wherever a leaf can, except under a value observer.
    mocks.set(name, {
      kind: nodes.some((above) => above.params.restartOnChange && contains(above.children[0]!, node))
        ? 'fact'
        : 'condition',
      script: 'S',
    })
    unmocked.push(name)
  }
  if (unmocked.length > 0)
    console.error(`These leaves have no mock, and always succeed: ${unmocked.map(shown).join(', ')}`)

  const player = new Player(mocks)
  const game: Game = {
    allowUnknownLeaves: true,
    nodes: [...paramsOf].flatMap(([name, params]) => (isStockName(name) ? [] : player.asNode(name, ENTITY, params))),
    functions: Object.fromEntries([
      ...nodes.flatMap(callbacksOf).map(({ call }) => [call, () => {}]),
      ...[...paramsOf.keys()].filter(isStockName).map((name) => [name, player.asCall(name, ENTITY)]),
    ]),
  }
  return { tree: openTree(file, bytes, game), player }
}

function contains(branch: TreeNode<never>, node: TreeNode<never>): boolean {
  return branch === node || branch.children.some((child) => contains(child, node))
}

/** A key for each that the tree declares or names. One of unknown type is a plain array that starts at 0. */
function blackboardFor(tree: Tree): BlackboardSchema {
  const { nodes, trees } = nodesOf(tree)
  const kinds = new Map<string, string>()
  for (const node of nodes) {
    for (const [name, given] of Object.entries(node.params)) {
      const spec = node.type.params[name]!
      const named = spec.namesKey && typeof given === 'string' ? given : (given as { key?: unknown } | null)?.key
      if (typeof named === 'string') kinds.set(named, spec.keyKinds[0] === 'entity' ? 'entity' : 'unknown')
    }
    const calls = isCall(node) ? [node.params as { args?: unknown[] }] : callbacksOf(node)
    for (const argument of calls.flatMap(({ args = [] }) => args)) {
      const named = (argument as { $?: unknown } | null)?.$
      if (typeof named === 'string') kinds.set(named, 'unknown')
    }
  }
  for (const { keys = {} } of trees) for (const [name, kind] of Object.entries(keys)) kinds.set(name, kind)
  const columnOf = (kind: string): BlackboardSchema[string] =>
    kind === 'entity'
      ? key.entity()
      : kind === 'vector'
        ? key.vec2()
        : kind === 'boolean'
          ? key.boolean()
          : [kind === 'object' ? undefined : 0]
  return Object.fromEntries([...kinds].map(([name, kind]) => [name, columnOf(kind)]))
}
