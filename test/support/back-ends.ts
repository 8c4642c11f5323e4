import { createWorld } from 'bitecs'
import { createBehaviorEngine, createBehaviorSystem, defineTree, wait } from '../../src/index.js'

let used = new Set<string>()
const watchers = new WeakSet()

/** Returns the back ends that run a tree from now until the next call. */
export function watchBackEnds(): Set<string> {
  for (const create of [createBehaviorEngine, (options) => createBehaviorSystem(createWorld(), options)]) {
    // A restore adds agents without `attach`.
    for (const method of ['attach', 'tick']) watch(create({ blackboard: {} }), method)
  }
  // If the engine stops sharing its methods, say so instead of seeing nothing.
  used = new Set()
  createBehaviorEngine({ blackboard: {}, backend: 'interpreted' }).attach(0, defineTree('probe', wait({ seconds: 1 })))
  if (!used.delete('interpreted')) throw new Error('cannot see which back end runs a tree')
  return used
}

function watch(behavior: object, method: string): void {
  const prototype = Object.getPrototypeOf(behavior)
  const original = prototype[method]
  if (watchers.has(original)) return
  prototype[method] = function (...args) {
    const result = original.apply(this, args)
    if (this.size > 0) used.add(this.backend)
    return result
  }
  watchers.add(prototype[method])
}

/** What is wrong with a file that ran trees on the back ends `used`, in the project for `backend`. */
export function misuseOf(used: Set<string>, backend: string, isListedAsTreeless: boolean): string | undefined {
  if (used.size === 0) return undefined
  if (isListedAsTreeless) return 'runs a tree, so take it off TREELESS in test/support/projects.ts'
  return used.has(backend) ? undefined : `runs no ${backend} tree: pass \`backend\` from test/support/harness.ts`
}
