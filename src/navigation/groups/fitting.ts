import type { Vec2 } from '../../core/math.js'
import { Point } from '../../spatial/point.js'
import type { PathMap } from '../path-map.js'
import { DiscGrid } from './disc-grid.js'

/** A slot is joined to those within this many pitches. */
const NEIGHBOUR = 1.5
/** Bounds the search for room: it tries `TRIES` places, and `TRIES_EACH` more for each slot. */
const TRIES_EACH = 16
const TRIES = 512

interface SlotArea {
  readonly map: PathMap
  /** A snapped point, to which every slot is joined. */
  readonly centre: Point
  readonly pitch: number
  /** The ground that other slots and immovable walkers hold. The new slots are added. */
  readonly taken: DiscGrid
  /** For a formation of rows, which takes more of them at the back if it is too wide. */
  readonly front: Readonly<Vec2> | undefined
}

/**
 * Fits slots to the walls. One that is in a wall, behind one or taken is replaced by a free place nearby.
 * It returns fewer than it was given if there is no room.
 */
export function fitSlots(wanted: readonly Point[], area: SlotArea): Point[] {
  const { map, centre, pitch, taken, front } = area
  const slots: Point[] = []
  const joined = new DiscGrid(pitch, map)
  const take = (slot: Point): boolean => {
    if (taken.overlaps(slot, pitch / 2)) return false
    taken.add(slot, pitch / 2)
    joined.add(slot, 0)
    slots.push(slot)
    return true
  }
  const isJoined = (slot: Point): boolean =>
    joined.overlaps(slot, NEIGHBOUR * pitch, (other) => map.isClear(other, slot)) || map.isClear(centre, slot)
  const probe = new Point()
  const canStand = (slot: Point): boolean =>
    map.snap(probe.copy(slot)) && probe.distanceTo(slot) <= 1e-6 * pitch && map.connects(centre, probe)

  for (const slot of wanted) map.floors?.project(centre, slot)
  const inOrder = wanted.toSorted((a, b) => a.distanceTo(centre) - b.distanceTo(centre))
  const misfits = inOrder.filter((slot) => !(canStand(slot) && isJoined(slot) && take(slot)))
  // Each new slot joins the list, and so gets one behind it in turn.
  for (let i = 0; front && i < slots.length && slots.length < wanted.length; i++) {
    const behind = new Point().adopt({ x: slots[i]!.x - front.x * pitch, y: slots[i]!.y - front.y * pitch })
    map.floors?.project(slots[i]!, behind)
    if (canStand(behind) && map.isClear(slots[i]!, behind)) take(behind)
  }
  // Sliding toward a slot ends at the wall before it, which keeps most of a ring in shape.
  for (const slot of front ? [] : misfits) {
    map.slide(centre, slot)
    if (canStand(slot)) take(slot)
  }
  if (slots.length < wanted.length)
    flood(area, TRIES + TRIES_EACH * wanted.length, (place) => take(place) && slots.length === wanted.length)
  return slots
}

/** Visits places half a pitch apart, outward from the centre and round walls, until `visit` returns true. */
function flood({ map, centre, pitch }: SlotArea, limit: number, visit: (place: Point) => boolean): void {
  const step = pitch / 2
  const queue = [new Point().copy(centre)]
  const seen = new DiscGrid(pitch, map)
  seen.add(queue[0]!, 0)
  for (let i = 0; i < Math.min(limit, queue.length) && !visit(queue[i]!); i++) {
    for (let side = 0; side < 4; side++) {
      const next = new Point().copy(queue[i]!)
      next[side < 2 ? 'x' : 'y'] += side % 2 === 0 ? step : -step
      map.slide(queue[i]!, next)
      if (seen.overlaps(next, step / 2)) continue
      seen.add(next, 0)
      queue.push(next)
    }
  }
}
