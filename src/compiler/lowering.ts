import { PicketError } from '../core/errors.js'
import type { AnyNode, Place, Tree } from '../core/node.js'
import type { Aliases, Bindings, Keys } from './arguments.js'
import type { Code, Enclosure, NodeDefinition } from './code.js'
import { ALARM } from './layout.js'
import type { Program } from './machine.js'
import {
  type Block,
  below,
  block,
  FINISHED,
  flatten,
  iff,
  type Moment,
  NOW,
  type Op,
  plus,
  routine,
  STATUS,
  set,
} from './ops.js'
import { Scope } from './scope.js'
import { TreeParts } from './tree-parts.js'
import { MAX_INLINE_OPS } from './v8.js'

/** A tree as operations, with the layout of its rows. */
export interface LoweredTree extends TreeParts {
  readonly program: Program
}

/** Throws if the tree does not fit the keys. */
export function lowerTree(tree: Tree<never>, keys: Keys, runtime?: object): LoweredTree {
  const sleeps = canSleep(tree.root)
  const parts = new TreeParts(keys, sleeps, runtime)
  let nodes = 0

  const lower = (place: Place, bindings: Bindings, aliases: Aliases, maySleep: boolean, outer?: Enclosure): Code => {
    const { node } = place
    const definition = node.type as NodeDefinition
    const { body } = definition
    const scope = new Scope(parts, place, nodes++, bindings, aliases, maySleep)
    body?.checkKeys?.(keys)
    const inScope = new Map(body ? [] : [...aliases, ...(definition.addLocals?.(scope) ?? [])])
    const pollsFrom = definition.pollsFrom?.(node) ?? Infinity
    const children: Code[] = []
    for (const [index, child] of (body ? [body.root] : node.children).entries()) {
      if (index > 0) scope.enclosure = definition.enclose?.(scope, outer, children[0]!)
      const before = parts.watched.length
      const around = definition.enclose ? (scope.enclosure as Enclosure) : outer
      const childPlace = { node: child, above: place, index }
      children.push(lower(childPlace, body ? scope.args : bindings, inScope, maySleep && index < pollsFrom, around))
      if (index === 0) scope.watchedByFirstChild = parts.watched.slice(before)
    }
    const own = definition.lower(scope, ...splitIfLarge(children))
    const checked = { ...own, tick: [scope.argumentChecks, own.tick] }
    const code = outer?.wrap(checked, place) ?? checked
    return withProbes(scope.id, { ...code, abort: routine(code.abort) })
  }

  tree.checkKeys?.(keys)
  const root = lower({ node: tree.root, above: tree.name, index: 0 }, defaultsOf(tree), new Map(), sleeps)
  const watches = [...parts.watches.values()].map((watch) => watch.check)
  const asleep = below(NOW, ALARM)
  const program: Program = {
    tick: block((leave) => [
      sleeps ? [iff(asleep, [watches, iff(asleep, leave)]), set(ALARM, Infinity)] : [],
      parts.prologue,
      root.tick,
      set(parts.layout.outcome, plus(STATUS, 1)),
      iff(FINISHED, parts.stayAwake),
      parts.epilogue,
    ]),
    abort: [root.abort, parts.teardown],
    skipsSleepers: sleeps && watches.length === 0,
    calls: parts.sites.length,
  }
  return Object.assign(parts, { program: parts.finish?.(program) ?? program })
}

function withProbes(node: number, code: Code): Code {
  // As numbers, so that only a game that traces ships their names.
  const probe = (moment: Moment): Block => ({ is: 'probe', node, moment })
  return {
    ...code,
    tick: [probe(0 satisfies typeof Moment.Start), code.tick, probe(1 satisfies typeof Moment.End)],
    abort: [code.abort, probe(2 satisfies typeof Moment.Abort)],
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

/** Makes each child a routine if together they are too large for one function. */
function splitIfLarge(children: readonly Code[]): readonly Code[] {
  if (sizeOf(children.map((child) => child.tick)) <= MAX_INLINE_OPS) return children
  return children.map((child) => ({ ...child, tick: routine(child.tick) }))
}

function sizeOf(body: Block): number {
  return flatten(body).reduce((sum, op) => sum + 1 + sizeWithin(op), 0)
}

const sizeWithin = (op: Op): number =>
  op.is === 'if'
    ? sizeOf(op.yes) + sizeOf(op.no)
    : op.is === 'block'
      ? sizeOf(op.body)
      : ((op as { size?: number }).size ?? 0)
