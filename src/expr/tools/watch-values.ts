import type { AnyBehaviorSystem } from '../../runtime/api.js'
import { runtimeOf } from '../../runtime/runtime.js'
import { Tracer } from '../../runtime/trace/tracer.js'

/** A node's expressions as one turn worked them out, such as "health (22) < 30". */
export interface NodeValues {
  readonly node: string
  readonly result: string | undefined
  readonly text: string
}

/** Traces an agent. The result gives the values that were found since it was last called, in the tree's order. */
export function watchValues(behavior: AnyBehaviorSystem, entity: number): () => NodeValues[] {
  const tracer = new Tracer(runtimeOf('watchValues', behavior))
  tracer.watch(entity)
  return () => {
    const { nodes, results, values } = tracer.traceOf(entity)!
    const found = [...values].sort(([a], [b]) => a - b)
    values.clear()
    return found.map(([id, text]) => {
      const { type, params } = nodes[id]!.node
      // A label would repeat the code.
      const name = type.code || type.body ? undefined : params.name
      return { node: typeof name === 'string' ? name : (type.body ?? type).name, result: results[id], text }
    })
  }
}
