import type { Program } from '../compiler/machine.js'
import type { TreeParts } from '../compiler/tree-parts.js'
import { reuseLoads } from '../compiler/typed/reuse-loads.js'
import { watchLate } from '../compiler/typed/watch-late.js'
import { hoistReads } from './hoist.js'

/** Asks for the passes over a whole program that has expressions. */
export function addPasses(tree: TreeParts): void {
  tree.finish = (program: Program) => reuseLoads(hoistReads(watchLate(program, tree)))
}
