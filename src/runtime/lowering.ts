import type { Program } from '../compiler/machine.js'
import {
  type Block,
  below,
  block,
  FINISHED,
  flatten,
  iff,
  Moment,
  NOW,
  plus,
  routine,
  STATUS,
  set,
} from '../compiler/ops.js'
import { PicketError } from '../core/errors.js'
import type { AnyNode, Tree } from '../core/node.js'
import type { Place } from '../core/place.js'
import { type Aliases, type Bindings, checkDeclaredKeys, resolveArguments } from './arguments.js'
import type { Blackboard } from './blackboard.js'
import type { Cell } from './cells.js'
import type { Code, Enclosure, NodeDefinition } from './code.js'
import type { Key } from './key.js'
import { ALARM, Layout, type RefCodec } from './layout.js'
import { Rows } from './rows.js'
import { Scope } from './scope.js'
import { Watches } from './watch.js'

/** What a tree is linked to. */
export interface Host {
  readonly blackboard: Blackboard
  readonly systems: ReadonlyMap<string, unknown>
  /** Differs in every tick, for caches that last one. */
  readonly ticks: number
  wake(entity: number): void
}

/** What the names in a node's arguments stand for. */
interface Names {
  readonly bindings: Bindings
  readonly aliases: Aliases
}

/**
 * Children with more operations than this between them become functions of their own. Calls cost time, but V8 does
 * not optimise a function of more than about 2,000 operations at all.
 */
const MOST_INLINE_OPS = 600

/** Turns one tree into a program and the layout of its rows. */
export class Lowering {
  readonly layout: Layout = new Layout()
  readonly rows: Rows = new Rows(this.layout)
  readonly watches: Watches = new Watches(this)
  /** The place of each call site. */
  readonly sites: Place[] = []
  /** The keys of each event-driven condition so far, in order. */
  readonly watched: Key[] = []
  readonly locals: Key[] = []
  /** Runs at the start of each turn. */
  readonly prologue: Block[] = []
  /** Runs at the end of each turn that is not cut short. */
  readonly epilogue: Block[] = []
  /** Runs when the whole tree is aborted, after its nodes. */
  readonly teardown: Block[] = []
  /** What nodes share within this tree, by name. */
  readonly shared: Map<string, unknown> = new Map()
  readonly host: Host
  readonly stayAwake: Block
  readonly program: Program
  anchor: Place | undefined
  private nodes = 0

  constructor(tree: Tree<never>, host: Host) {
    this.host = host
    const sleeps = canSleep(tree.root)
    this.stayAwake = sleeps ? set(ALARM, 0) : []
    this.layout.widths.alarms = sleeps ? 1 : 0

    checkDeclaredKeys(tree, host.blackboard)
    const root = this.lower(
      { node: tree.root, above: tree.name, index: 0 },
      { bindings: defaultsOf(tree), aliases: new Map() },
      sleeps,
    )
    const watches = this.watches.all()
    const asleep = below(NOW, ALARM)
    this.program = {
      tick: block((leave) => [
        sleeps ? [iff(asleep, [watches, iff(asleep, leave)]), set(ALARM, Infinity)] : [],
        this.prologue,
        root.tick,
        set(this.layout.outcome, plus(STATUS, 1)),
        iff(FINISHED, this.stayAwake),
        this.epilogue,
      ]),
      abort: [root.abort, this.teardown],
      skipsSleepers: sleeps && watches.length === 0,
      calls: this.sites.length,
    }
  }

  /** A per-agent place for a value that is no number. */
  ref(name: string, codec?: RefCodec): Cell {
    const { rows, layout } = this
    const { cursor } = this.host.blackboard
    const index = layout.refs.push({ name, codec }) - 1
    return {
      get: () => rows.refs[cursor.row * layout.refs.length + index],
      set: (value) => {
        rows.refs[cursor.row * layout.refs.length + index] = value
      },
    }
  }

  private lower(place: Place, names: Names, maySleep: boolean, enclosure?: Enclosure): Code {
    const { node } = place
    const definition = node.type as NodeDefinition
    const { body } = definition
    const args = resolveArguments(place, names.bindings, names.aliases, this.host.blackboard)
    if (body) checkDeclaredKeys(body, this.host.blackboard)
    const scope = new Scope(this, place, this.nodes++, args, maySleep)
    const inner = body ? { bindings: args, aliases: new Map() } : this.withLocals(scope, names)
    const pollsFrom = definition.pollsFrom?.(node) ?? Infinity
    const children: Code[] = []
    for (const [index, child] of (body ? [body.root] : node.children).entries()) {
      if (definition.enclose && index > 0) scope.enclosure = definition.enclose(scope, enclosure, children[0]!)
      const before = this.watched.length
      const around = definition.enclose ? scope.enclosure : enclosure
      children.push(this.lower({ node: child, above: place, index }, inner, maySleep && index < pollsFrom, around))
      if (index === 0) scope.watchedByFirstChild = this.watched.slice(before)
    }
    const own = definition.lower(scope, ...withinOneFunction(children))
    const checked = { ...own, tick: [scope.argumentChecks, own.tick] }
    const code = enclosure?.wrap(checked, place) ?? checked
    return withProbes(scope.id, { ...code, abort: routine(code.abort) })
  }

  private withLocals(scope: Scope, names: Names): Names {
    const declared = Object.entries(scope.node.type.locals?.(scope.node) ?? {})
    if (declared.length === 0) return names
    scope.locals = declared.map(([name, kind], i) =>
      this.host.blackboard.local(`${name} (${kind} ${this.locals.length + i + 1})`, kind),
    )
    this.locals.push(...scope.locals)
    const aliases = declared.map(([name], i) => [name, scope.locals[i]!.name] as const)
    return { ...names, aliases: new Map([...names.aliases, ...aliases]) }
  }
}

function withProbes(node: number, code: Code): Code {
  const probe = (moment: Moment): Block => ({ is: 'probe', node, moment })
  return {
    ...code,
    tick: [probe(Moment.Start), code.tick, probe(Moment.End)],
    abort: [code.abort, probe(Moment.Abort)],
  }
}

function canSleep(node: AnyNode): boolean {
  const { waits, body, pollsFrom } = node.type as NodeDefinition
  return (
    (typeof waits === 'function' ? waits(node) : waits) ||
    (body ? canSleep(body.root) : node.children.slice(0, pollsFrom?.(node)).some(canSleep))
  )
}

function defaultsOf({ name, params }: Tree<never>): Bindings {
  const entries = Object.entries(params).map(([param, spec]) => {
    if (!spec.optional)
      throw new PicketError(`${name}: parameter "${param}" has no default, so the tree runs only as a subtree`)
    return [param, spec.default]
  })
  return Object.fromEntries(entries)
}

function withinOneFunction(children: readonly Code[]): readonly Code[] {
  if (sizeOf(children.map((child) => child.tick)) <= MOST_INLINE_OPS) return children
  return children.map((child) => ({ ...child, tick: routine(child.tick) }))
}

function sizeOf(body: Block): number {
  return flatten(body).reduce(
    (sum, op) => sum + 1 + (op.is === 'if' ? sizeOf(op.yes) + sizeOf(op.no) : op.is === 'block' ? sizeOf(op.body) : 0),
    0,
  )
}
