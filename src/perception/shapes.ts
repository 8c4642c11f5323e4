import { cos, sin } from '../core/math.js'
import type { Axes } from '../spatial/axes.js'
import { Point } from '../spatial/point.js'
import { isWithin, type Shape, type ShapeFilter, shapeAt, shapeThrough } from '../spatial/shapes.js'
import { MEMORY, Perceiver } from './memory-store.js'
import type { PerceptionParts } from './parts.js'
import { HEARING, type Senses, SIGHT } from './profiles.js'
import type { ViewCone } from './view-cone.js'

const Memory = MEMORY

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
  const [from, place] = [new Point(), new Point()]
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
        coneOf(
          position,
          cone,
          senses,
          memories.sees(row, data[row * memories.width + Perceiver.target]!) ? ALERT : CALM,
        ),
      )
    }
    for (let at = memories.first(row); at < memories.end(row); at += Memory.width) {
      const { x, y, height } = memories.placeOf(at, place)
      const age = data[at + Memory.age]!
      if (handles.live(data[at + Memory.source]!) !== data[at + Memory.source]) continue
      const isNoise = data[at + Memory.sense] === HEARING
      const radius = senses.range * data[at + Memory.strength]!
      if (isNoise && age < FADE_SECONDS && radius > 0 && isWithin(within, x, y, radius)) {
        const alpha = 1 - age / FADE_SECONDS
        rings.set(`${x} ${y} ${height} ${radius}`, {
          kind: 'circle',
          ...shapeAt(position, place),
          radius,
          color: NOISE,
          alpha,
        })
      }
      if (!isWithin(within, from.x, from.y) && !isWithin(within, x, y)) continue
      const color = data[at + Memory.visible] === 1 ? ALERT : isNoise ? NOISE : REMEMBERED
      shapes.push(
        { kind: 'line', ...shapeThrough(position, [from, place]), color, alpha: 0.35 },
        { kind: 'point', ...shapeAt(position, place), color },
      )
    }
  }
  return [...shapes, ...rings.values()]
}

/** In 3D, the slice of the cone that holds the facing and is level from side to side. */
function coneOf(axes: Axes, { at, ahead }: ViewCone, { radius, halfAngle }: Senses, color: number): Shape {
  const paint = { color, alpha: 0.12, filled: true }
  if (halfAngle === Math.PI) return { kind: 'circle', ...shapeAt(axes, at), radius, ...paint }
  const steps = Math.ceil(halfAngle / ARC_STEP)
  const level = ahead.height === 0 ? 1 : Math.sqrt(ahead.x * ahead.x + ahead.y * ahead.y)
  const [sideX, sideY] = level > 0 ? [-ahead.y / level, ahead.x / level] : [0, 1]
  const corners = [at]
  for (let step = -steps; step <= steps; step++) {
    const along = radius * cos((halfAngle * step) / steps)
    const across = radius * sin((halfAngle * step) / steps)
    const corner = new Point()
    corner.x = at.x + ahead.x * along + sideX * across
    corner.y = at.y + ahead.y * along + sideY * across
    corner.height = at.height + ahead.height * along
    corners.push(corner)
  }
  return { kind: 'polygon', ...shapeThrough(axes, corners), ...paint }
}
