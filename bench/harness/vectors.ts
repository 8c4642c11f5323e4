import type { AnyBehaviorSystem, Tree } from 'picket-ai'
import type { Simd } from 'picket-ai/simd'

/** For a brain's `figures`. A tree that fell back would do the same work, and so pass unnoticed. */
export function assertVectorised(simd: Simd, behavior: AnyBehaviorSystem, tree: Tree<never>): Record<string, number> {
  const reason = simd.reasonFor(behavior, tree)
  if (reason) throw new Error(`${tree.name} ran without vectors: ${reason}`)
  return {}
}
