import type { LoweredTree } from '../../compiler/lowering.js'
import { type Block, flatten, Moment, type Op, type Routine } from '../../compiler/ops.js'
import { Status } from '../../core/status.js'

const FOUND = new WeakMap<LoweredTree, ReadonlySet<number>>()

/**
 * The nodes whose code may return Running, as an action's may and an effect's cannot. This is read from the program, so
 * that a game without an inspector carries nothing for it.
 */
export function lastingNodesOf(lowered: LoweredTree): ReadonlySet<number> {
  if (FOUND.has(lowered)) return FOUND.get(lowered)!
  const lasting = new Set<number>()
  const routines = new Map<Routine, boolean>()

  const inBlock = (body: Block): boolean => {
    // For the block itself, and then for each node that has started in it and not ended.
    const open = [false]
    for (const op of flatten(body, true)) {
      if (op.is === 'probe' && op.moment === Moment.Start) open.push(false)
      else if (op.is === 'probe' && op.moment === Moment.End) {
        if (open.pop()) lasting.add(op.node)
      } else if (inOp(op)) open[open.length - 1] = true
    }
    return open[0]!
  }

  const inOp = (op: Op): boolean => {
    switch (op.is) {
      case 'set':
        return op.target === 'status' && op.to !== Status.Success && op.to !== Status.Failure
      case 'if':
        return [inBlock(op.yes), inBlock(op.no)].includes(true)
      case 'block':
        return inBlock(op.body)
      case 'routine':
        if (!routines.has(op)) routines.set(op, inBlock(op.body))
        return routines.get(op)!
      case 'call':
        // A game's composite gets its children's code as an argument.
        for (const arg of op.args) if (typeof arg === 'object' && arg.is === 'routine') inOp(arg)
        return op.returns === 'status'
      default:
        return false
    }
  }

  inBlock(lowered.program.tick)
  FOUND.set(lowered, lasting)
  return lasting
}
