import { isKeyRef } from '../core/params.js'
import type { KeySpec } from '../state/key.js'
import {
  and,
  type Block,
  type Expr,
  element,
  equal,
  helper,
  iff,
  type Link,
  or,
  run,
  type Slot,
  set,
  unequal,
} from './ops.js'
import { columnOf, isBound, type Scope } from './scope.js'
import type { TreeParts } from './tree-parts.js'
import { link } from './world.js'

/** An agent's stored copy of a key. Comparing copies finds writes that went straight into a game's column. */
export interface KeyCopy {
  readonly changed: Expr
  readonly update: Block
}

// NaN must not differ from itself, or a key that holds it would change on every tick.
const differs = (a: Expr, b: Expr): Expr => and(unequal(a, b), or(equal(a, a), equal(b, b)))

/** Gives a handle back, or 0 if its entity is gone. */
export const LIVE_HANDLE: Link<(handle: number) => number> = link(({ blackboard }) => blackboard.handles.live)

/** `saved` says whether a snapshot has to keep the copy. */
export function copyOf(tree: TreeParts, key: KeySpec, prefix: string, saved: boolean): KeyCopy {
  const copies = key.isPlain.map((isPlain, i): KeyCopy => {
    const name = key.axes ? `${prefix}.${key.axes[i]}` : prefix
    const held = element(columnOf(key, i))
    if (isPlain) {
      const copy = tree.object({ name, copyOf: saved ? [key.name, i] : undefined })
      const [get, put] = [link(({ resolve }) => resolve(copy).get), link(({ resolve }) => resolve(copy).set)]
      return { changed: helper((a, b) => !Object.is(a, b), helper(get), held), update: run(helper(put, held)) }
    }
    const role = !saved ? 'scratch' : key.kind === 'entity' ? 'entity' : 'number'
    const slot = tree.layout.add(name, role, key.kind === 'boolean' || key.kind === 'enum' ? 255 : undefined)
    const current = key.kind === 'entity' ? helper(LIVE_HANDLE, held) : held
    return { changed: differs(current, slot), update: set(slot, current) }
  })
  return allOf(copies)
}

export function allOf(copies: readonly KeyCopy[]): KeyCopy {
  const changes = copies.map((copy) => copy.changed)
  return { changed: changes.length > 0 ? changes.reduce(or) : 0, update: copies.map((copy) => copy.update) }
}

/** If a key that the node watches or that `args` read has changed, this code clears `answer` and wakes the agent. */
export function watch({ tree, node }: Scope, answer: Slot, args: readonly unknown[]): Block {
  const names = new Set([...(node.type.watches ?? []), ...args.filter(isKeyRef).map(({ key }) => key)])
  const checks = [...names].map((name) => {
    const key = tree.keys.get(name)!
    if (!tree.watches.has(key)) {
      const copy = copyOf(tree, key, `watch.${name}`, false)
      // Later nodes that watch the key add themselves to this list.
      const onChange = [copy.update, tree.stayAwake]
      tree.watches.set(key, { check: iff(copy.changed, { is: 'routine', body: onChange }), onChange })
    }
    const { check, onChange } = tree.watches.get(key)!
    tree.watched.push(key)
    onChange.push(set(answer, 0))
    return check
  })
  return [checks, args.filter(isBound).map((argument) => argument.watch(answer))]
}
