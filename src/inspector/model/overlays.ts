import { type Bounds, isWithin, type Shape, type ShapeFilter } from '../../spatial/shapes.js'
import type { InspectorOptions, OverlayName } from '../api.js'
import type { Colors } from './colors.js'
import { activityOf, headingOf } from './format.js'
import type { TimelineRecorder } from './recorder.js'

/** In the order of their keyboard shortcuts, 1 to 5. */
export const OVERLAYS: readonly OverlayName[] = ['navigation', 'behavior', 'queries', 'perception', 'director']

/** Limits on the agents examined and on the labels per activity, so that common ones do not hide a rare one. */
const LIMITS = { agents: 500, labels: 15 }

interface ShapeSource {
  shapes?(filter: ShapeFilter): Shape[]
}

type GivenOverlays = NonNullable<InspectorOptions['overlays']>

/** The overlays that a game can show: its own, else those of the systems that it has installed. */
export class OverlaySources {
  private readonly recorder: TimelineRecorder
  private readonly given: GivenOverlays

  constructor(recorder: TimelineRecorder, given: GivenOverlays) {
    this.recorder = recorder
    this.given = given
  }

  has(name: OverlayName): boolean {
    return name === 'behavior' || this.given[name] !== undefined || this.systemOf(name)?.shapes !== undefined
  }

  shapes(name: OverlayName, filter: ShapeFilter): readonly Shape[] {
    return this.given[name]?.(filter) ?? this.systemOf(name)?.shapes?.(filter) ?? []
  }

  /** One agent's part of an overlay, which is small enough to record: its path, its senses or its token. */
  agentShapes(name: OverlayName, entity: number): readonly Shape[] {
    if (name === 'perception' || name === 'director') return this.shapes(name, { entity })
    const at = this.recorder.locate(entity)
    if (name !== 'navigation' || !at) return []
    const within = { left: at[0], right: at[0], top: at[1], bottom: at[1] }
    const startsHere = (shape: Shape): boolean => shape.kind === 'line' && shape.points[0] === at[0]
    return this.shapes(name, { entity, within }).filter(startsHere)
  }

  private systemOf(name: OverlayName): ShapeSource | undefined {
    return this.recorder.agents.systems.get(name === 'behavior' ? 'level of detail' : name) as ShapeSource | undefined
  }
}

/** Labels for what the agents nearest to `centre` are doing. The tracer's counting must be on. */
export function activityLabels(
  recorder: TimelineRecorder,
  colors: Colors,
  within: Bounds,
  centre: readonly number[],
): Shape[] {
  const { agents, tracer } = recorder
  const near = agents.roster.entities().flatMap((entity) => {
    const at = recorder.locate(entity)
    if (!at || !isWithin(within, ...at)) return []
    return { entity, x: at[0], y: at[1], distance: Math.hypot(at[0] - centre[0]!, at[1] - centre[1]!) }
  })
  const labels = new Map<string, Shape[]>()
  for (const { entity, x, y } of near.sort((a, b) => a.distance - b.distance).slice(0, LIMITS.agents)) {
    const active = tracer.countedNodesOf(entity)
    const { nodes } = recorder.captureTree(agents.roster.groupOf(entity)!.tree).info
    const text = headingOf(activityOf(nodes, active))
    const alike = labels.get(text) ?? []
    if (active.length > 0 && alike.length < LIMITS.labels)
      alike.push({ kind: 'text', x, y, text, color: colors.of(text) })
    labels.set(text, alike)
  }
  return [...labels.values()].sort((a, b) => a.length - b.length).flat()
}
