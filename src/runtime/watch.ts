import {
  and,
  type Block,
  type Expr,
  element,
  equal,
  helper,
  iff,
  or,
  run,
  type Slot,
  set,
  unequal,
} from '../compiler/ops.js'
import type { Key } from './key.js'
import type { SlotRole } from './layout.js'
import type { Lowering } from './lowering.js'

/** An agent's stored copy of a key. Comparing copies finds writes that went straight into a game's column. */
export interface Copy {
  readonly changed: Expr
  readonly update: Block
}

// NaN must not differ from itself, or a key that holds it would change on every tick.
const differs = (a: Expr, b: Expr): Expr => and(unequal(a, b), or(equal(a, a), equal(b, b)))

/** A copy that equals nothing. */
const STALE = Symbol('stale')

/** `saved` says whether a snapshot has to keep the copy. */
export function copyOf(lowering: Lowering, key: Key, name: string, saved: boolean): Copy {
  const { live } = lowering.host.blackboard.refs
  const copies = key.lanes.map((lane, i): Copy => {
    const laneName = key.axes ? `${name}.${key.axes[i]}` : name
    if (Array.isArray(lane.column)) {
      const read = (): unknown => lane.column[lane.at.entity]
      const isCurrent = (copy: unknown): boolean => Object.is(copy, read())
      const ref = lowering.ref(
        laneName,
        saved ? { save: isCurrent, load: (was) => (was ? read : () => STALE) } : undefined,
      )
      return { changed: helper(() => !isCurrent(ref.get())), update: run(helper(() => ref.set(read()))) }
    }
    const role: SlotRole = !saved ? 'scratch' : key.kind === 'entity' ? 'entity' : 'state'
    const slot = lowering.layout.add(laneName, role, key.kind === 'boolean' || key.kind === 'enum' ? 255 : undefined)
    const current = key.kind === 'entity' ? helper(live, element(lane)) : element(lane)
    return { changed: differs(current, slot), update: set(slot, current) }
  })
  return allOf(copies)
}

export function allOf(copies: readonly Copy[]): Copy {
  const changes = copies.map((copy) => copy.changed)
  return { changed: changes.length > 0 ? changes.reduce(or) : 0, update: copies.map((copy) => copy.update) }
}

/** The keys that a tree's event-driven conditions read. */
export class Watches {
  private readonly byKey = new Map<Key, { check: Block; onChange: Block[] }>()
  private readonly lowering: Lowering

  constructor(lowering: Lowering) {
    this.lowering = lowering
  }

  /** Code that zeroes `answer` if one of the keys has changed, and keeps the agent awake to act on that. */
  guard(answer: Slot, keys: readonly Key[]): Block {
    return keys.map((key) => {
      const watch = this.byKey.get(key) ?? this.start(key)
      watch.onChange.push(set(answer, 0))
      return watch.check
    })
  }

  /** The checks of all keys, which a sleeper runs in place of its tree. */
  all(): Block[] {
    return [...this.byKey.values()].map((watch) => watch.check)
  }

  private start(key: Key): { check: Block; onChange: Block[] } {
    const copy = copyOf(this.lowering, key, `watch.${key.name}`, false)
    // Conditions further on add themselves to this list.
    const onChange: Block[] = [copy.update, this.lowering.stayAwake]
    const watch = { check: iff(copy.changed, { is: 'routine', body: onChange }), onChange }
    this.byKey.set(key, watch)
    return watch
  }
}
