import { cos, sin } from '../core/math.js'
import { Point } from '../spatial/point.js'
import { isWithin, type Shape, type ShapeFilter } from '../spatial/shapes.js'
import { Memory, Perceiver } from './memory-store.js'
import type { PerceptionParts } from './parts.js'
import { HEARING, type Senses, SIGHT } from './profiles.js'
import type { ViewCone } from './view-cone.js'

const CALM = 0xf2e6a0
const ALERT = 0xff5a4d
const REMEMBERED = 0xffa940
const NOISE = 0x5ac8fa

/** Seconds over which a noise's ring fades. */
const FADE_SECONDS = 1
const ARC_STEP = Math.PI / 16

export function perceptionShapes(
  { memories, position, handles }: PerceptionParts,
  cone: ViewCone,
  { entity, within }: ShapeFilter,
): Shape[] {
  const { table } = memories
  const { data } = table
  const shapes: Shape[] = []
  const rings = new Map<string, Shape>()
  const from = new Point()
  const first = entity === undefined ? 0 : table.rowOf(entity)
  const end = entity === undefined ? table.count : first + 1
  for (let row = Math.max(0, first); row < end; row++) {
    if (!position.read(table.entities[row]!, from)) continue
    const senses = memories.sensesOf(row)
    if (
      senses.has(SIGHT) &&
      isWithin(within, from.x, from.y, senses.radius) &&
      cone.aim(table.entities[row]!, senses)
    ) {
      shapes.push(
        coneOf(cone, senses, memories.sees(row, data[row * memories.width + Perceiver.target]!) ? ALERT : CALM),
      )
    }
    for (let at = memories.first(row); at < memories.end(row); at += Memory.width) {
      const [x, y, age] = [data[at + Memory.x]!, data[at + Memory.y]!, data[at + Memory.age]!]
      if (handles.live(data[at + Memory.source]!) !== data[at + Memory.source]) continue
      const isNoise = data[at + Memory.sense] === HEARING
      const radius = senses.range * data[at + Memory.strength]!
      if (isNoise && age < FADE_SECONDS && radius > 0 && isWithin(within, x, y, radius)) {
        rings.set(`${x} ${y} ${radius}`, { kind: 'circle', x, y, radius, color: NOISE, alpha: 1 - age / FADE_SECONDS })
      }
      if (!isWithin(within, from.x, from.y) && !isWithin(within, x, y)) continue
      const color = data[at + Memory.visible] === 1 ? ALERT : isNoise ? NOISE : REMEMBERED
      shapes.push({ kind: 'line', points: [from.x, from.y, x, y], color, alpha: 0.35 }, { kind: 'point', x, y, color })
    }
  }
  return [...shapes, ...rings.values()]
}

function coneOf({ at, ahead }: ViewCone, { radius, halfAngle }: Senses, color: number): Shape {
  const paint = { color, alpha: 0.12, filled: true }
  if (halfAngle === Math.PI) return { kind: 'circle', x: at.x, y: at.y, radius, ...paint }
  const steps = Math.ceil(halfAngle / ARC_STEP)
  const points = [at.x, at.y]
  for (let step = -steps; step <= steps; step++) {
    const along = radius * cos((halfAngle * step) / steps)
    const across = radius * sin((halfAngle * step) / steps)
    points.push(at.x + ahead.x * along - ahead.y * across, at.y + ahead.y * along + ahead.x * across)
  }
  return { kind: 'polygon', points, ...paint }
}
