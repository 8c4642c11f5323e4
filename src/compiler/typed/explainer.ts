import { once } from '../scope.js'
import type { TreeParts } from '../tree-parts.js'
import type { World } from '../world.js'

/** Tells the tracer the values behind an expression's result. It reads the interpreter's registers. */
interface Explainer {
  readonly node: number
  /** Call it before a traced turn. */
  reset(world: World): void
  /** Such as "health (22) < 30", or undefined if the turn did not work the expression out. */
  explain(world: World): string | undefined
}

export function explainersOf(tree: TreeParts): Explainer[] {
  return once({ tree }, 'explainers', () => [])
}
