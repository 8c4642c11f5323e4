import type { ExplainedItem, Queries } from '../../eqs/api.js'
import type { Axes } from '../../spatial/axes.js'
import { Point } from '../../spatial/point.js'
import { type Shape, shapeAt } from '../../spatial/shapes.js'
import type { TimelineRecorder } from './recorder.js'

/** How many of the best items are numbered. */
export const RANKED = 5

export interface Explanation {
  /** The items that no test dropped, best first. */
  readonly kept: readonly ExplainedItem[]
  readonly dropped: readonly ExplainedItem[]
}

/** The names of the queries in an agent's tree. Those that it has run while watched come first. */
export function queriesOf({ tracer }: TimelineRecorder, entity: number): string[] {
  const trace = tracer.traceOf(entity)
  const queryNodes = (trace?.nodes ?? []).filter(({ node }) => node.type.name === 'runQuery')
  queryNodes.sort((a, b) => Number(!trace!.results[a.id]) - Number(!trace!.results[b.id]))
  return [...new Set(queryNodes.map(({ node }) => node.params.query).filter((query) => typeof query === 'string'))]
}

/** Runs a query for this agent now, and keeps every item's scores. */
export function explainQuery({ runtime }: TimelineRecorder, query: string, entity: number): Explanation {
  const items = (runtime.systems.get('queries')!.instance as Queries).explain(query, entity)
  const kept = items.filter(({ score }) => score !== undefined).sort((a, b) => b.score! - a.score!)
  return { kept, dropped: items.filter(({ score }) => score === undefined) }
}

/** From red for the worst to green for the best, with the ranks of the first few. */
export function explanationShapes({ kept, dropped }: Explanation, axes: Axes): Shape[] {
  const at = (item: ExplainedItem) => shapeAt(axes, axes.adopt(item, new Point()))
  const [high, low] = [kept[0]?.score ?? 0, kept.at(-1)?.score ?? 0]
  const colorOf = (score: number): number => {
    const green = Math.round(255 * (high > low ? (score - low) / (high - low) : 1))
    return ((255 - green) << 16) | (green << 8) | 0x40
  }
  return [
    ...dropped.map((item): Shape => ({ kind: 'point', ...at(item), color: 0x808080, alpha: 0.4 })),
    ...kept.map((item): Shape => ({ kind: 'point', ...at(item), color: colorOf(item.score!) })),
    ...kept
      .slice(0, RANKED)
      .map((item, i): Shape => ({ kind: 'text', ...at(item), text: `${i + 1}`, color: 0xffffff })),
  ]
}
