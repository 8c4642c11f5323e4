import { own } from '../../core/data.js'
import type { Runtime } from '../../runtime/runtime.js'
import { type Bounds, isWithin, type Shape, type ShapeFilter } from '../../spatial/shapes.js'
import type { InspectorOptions, OverlayName } from '../api.js'
import type { Colors } from './colors.js'
import { activityOf, headingOf } from './format.js'
import { type Place, raised } from './locate.js'
import type { TimelineRecorder } from './recorder.js'

/** In the order of their keyboard shortcuts, 1 to 5. */
const STOCK = ['navigation', 'behavior', 'queries', 'perception', 'director']
/** Its shapes are part of the behavior overlay. */
const LOD = 'level of detail'

/** The stock overlays, then one for each of the game's own systems. */
export function overlayNames({ systems }: Runtime): OverlayName[] {
  return [...new Set([...STOCK, ...systems.keys()])].filter((name) => name !== LOD)
}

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

  /** In the order of their keyboard shortcuts. */
  get names(): OverlayName[] {
    return overlayNames(this.recorder.runtime)
  }

  has(name: OverlayName): boolean {
    return name === 'behavior' || own(this.given, name) !== undefined || this.systemOf(name)?.shapes !== undefined
  }

  shapes(name: OverlayName, filter: ShapeFilter): readonly Shape[] {
    return own(this.given, name)?.(filter) ?? this.systemOf(name)?.shapes?.(filter) ?? []
  }

  /** One agent's part of an overlay, which is small enough to record: its path, its senses or its token. */
  agentShapes(name: OverlayName, entity: number): readonly Shape[] {
    if (name === 'perception' || name === 'director') return this.shapes(name, { entity })
    const at = this.recorder.locate(entity)
    if (name !== 'navigation' || !at) return []
    const within = { left: at.x, right: at.x, top: at.y, bottom: at.y }
    const startsHere = (shape: Shape): boolean => shape.kind === 'line' && shape.points[0] === at.x
    return this.shapes(name, { entity, within }).filter(startsHere)
  }

  private systemOf(name: OverlayName): ShapeSource | undefined {
    return this.recorder.runtime.systems.get(name === 'behavior' ? LOD : name)?.instance as ShapeSource | undefined
  }
}

/** Labels for what the agents nearest to `centre` are doing. The tracer's counting must be on. */
export function activityLabels(
  recorder: TimelineRecorder,
  colors: Colors,
  within: Bounds,
  centre: Place,
  agentHeight: number,
): Shape[] {
  const { runtime, tracer } = recorder
  const near = runtime.agents.entities().flatMap((entity) => {
    const at = recorder.locate(entity)
    if (!at || !isWithin(within, at.x, at.y)) return []
    return {
      entity,
      at,
      distance: Math.hypot(at.x - centre.x, at.y - centre.y, (at.height ?? 0) - (centre.height ?? 0)),
    }
  })
  const labels = new Map<string, Shape[]>()
  for (const { entity, at } of near.sort((a, b) => a.distance - b.distance).slice(0, LIMITS.agents)) {
    const active = tracer.countedNodesOf(entity)
    const { nodes } = recorder.captureTree(runtime.agents.groupOf(entity)!.tree).info
    const text = headingOf(activityOf(nodes, active))
    const alike = labels.get(text) ?? []
    if (active.length > 0 && alike.length < LIMITS.labels)
      alike.push({ kind: 'text', ...raised(at, agentHeight), text, color: colors.of(text) })
    labels.set(text, alike)
  }
  return [...labels.values()].sort((a, b) => a.length - b.length).flat()
}
