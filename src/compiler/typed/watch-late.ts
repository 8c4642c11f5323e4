import type { KeySpec } from '../../state/key.js'
import { ALARM } from '../layout.js'
import type { Program } from '../machine.js'
import { type Block, below, block, iff, isRangeCheck, NOW, type Op, type Routine, set } from '../ops.js'
import type { TreeParts } from '../tree-parts.js'
import { ColumnWrite } from './column-write.js'
import { Compute } from './compute.js'

/**
 * A test compares its keys with their copies each time it runs, since a game's code may write them at any point. In a tree
 * that calls none, every write is in the program itself. So the copies are taken only when the agent falls asleep, and a turn that
 * writes a watched key is followed by another.
 */
export function watchLate(program: Program, { watches, stayAwake }: TreeParts): Program {
  const comparisons = new Set([...watches.values()].map(({ check }) => check))
  // Two of a game's keys may be one array.
  const watchesGame = [...watches.keys()].some(({ type }) => !type)
  const isWatched = (key: KeySpec): boolean => watches.has(key) || (watchesGame && !key.type)
  const routines = new Map<Routine, Routine>()
  let callsGame = false

  const inBlock = (body: Block): Block => {
    if (comparisons.has(body)) return []
    return 'is' in body ? inOp(body) : body.map(inBlock)
  }
  const inOp = (op: Op): Block => {
    switch (op.is) {
      case 'if':
        // The call in a range check only throws, so it does not count as the game's code.
        return { ...op, yes: inBlock(op.yes), no: isRangeCheck(op.test) ? op.no : inBlock(op.no) }
      case 'block':
        return { ...op, body: inBlock(op.body) }
      case 'routine':
        if (!routines.has(op)) routines.set(op, { ...op, body: inBlock(op.body) })
        return routines.get(op)!
      case 'run':
        return keysWrittenBy(op).some(isWatched) ? [op, stayAwake] : op
      default:
        callsGame ||= op.is === 'call'
        return op
    }
  }

  // The first part of a turn, which decides whether a sleeper wakes, is written anew below.
  const body = inBlock(((program.tick as Op & { is: 'block' }).body as Block[]).slice(1))
  if (callsGame || watches.size === 0) return program
  const copies = [...watches.values()].map(({ check, onChange: [update] }) => ({
    changed: (check as Op & { is: 'if' }).test,
    update: update!,
  }))
  const isAsleep = below(NOW, ALARM)
  const tick = block((sleepOn) => [
    iff(
      isAsleep,
      block((wake) => [copies.map(({ changed }) => iff(changed, wake)), sleepOn]),
    ),
    set(ALARM, Infinity),
    body,
    iff(
      isAsleep,
      copies.map(({ update }) => update),
    ),
  ])
  return { ...program, tick }
}

function keysWrittenBy({ expr }: Op & { is: 'run' }): KeySpec[] {
  if (expr instanceof ColumnWrite) return [expr.key]
  return expr instanceof Compute ? expr.instructions.flatMap(({ into, column }) => (into ? [] : column!.key)) : []
}
