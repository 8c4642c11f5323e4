import { Point } from '../../../spatial/point.js'
import type { LevelData, LinkData, MeshData, Triple, VolumeData } from './level-data.js'
import { LinkTrack } from './link-track.js'
import type { PlacedLink } from './portal-graph.js'

/** The straight pieces in which a link's track is tested against doors. */
const PIECES = 32

export function pointOf([x, y, height]: Triple): Point {
  return Object.assign(new Point(), { x, y, height })
}

/** Each direction of the links that a mesh's walkers can use. `place` snaps an end, and returns its polygon or -1. */
export function placeLinks(
  { links, volumes }: Pick<LevelData, 'links' | 'volumes'>,
  { radius, headroom }: MeshData,
  place: (end: Point) => number,
): PlacedLink[] {
  return links.flatMap((link, index) => {
    const [from, to] = [pointOf(link.from), pointOf(link.to)]
    const [fromPolygon, toPolygon] = [place(from), place(to)]
    if (fromPolygon < 0 || toPolygon < 0 || radius > (link.maxRadius ?? Infinity)) return []
    const course = courseOf(link, from, to, headroom)
    const doors = volumes.flatMap((volume, i) => (volume.isDoor && passesThrough(course, volume, headroom) ? i : []))
    const there = { id: 2 * index + 1, from, to, fromPolygon, toPolygon, doors }
    const back = { id: 2 * index + 2, from: to, to: from, fromPolygon: toPolygon, toPolygon: fromPolygon, doors }
    return link.oneWay ? [there] : [there, back]
  })
}

function courseOf({ kind }: LinkData, from: Point, to: Point, headroom: number): Point[] {
  const track = Object.assign(new LinkTrack(headroom), { kind, speed: headroom })
  track.start.copy(track.from.copy(from))
  track.to.copy(to)
  track.plan()
  return Array.from({ length: PIECES + 1 }, (_, i) => {
    track.seconds = (track.duration * i) / PIECES
    return track.read(new Point())
  })
}

/** Whether a walker on the course crosses the volume's outline, with its feet below the top. */
function passesThrough(course: readonly Point[], { outline, low, high }: VolumeData, headroom: number): boolean {
  const top = Math.max(high, low + headroom / 4) - headroom / 100
  for (let i = 1; i < course.length; i++) {
    const [a, b] = [course[i - 1]!, course[i]!]
    if (Math.min(a.height, b.height) >= top || Math.max(a.height, b.height) + headroom <= low) continue
    for (let at = 0, previous = outline.length - 2; at < outline.length; previous = at, at += 2) {
      const [x, y] = [outline[at]!, outline[at + 1]!]
      const [dx, dy] = [outline[previous]! - x, outline[previous + 1]! - y]
      const [sideA, sideB] = [(a.x - x) * dy - (a.y - y) * dx, (b.x - x) * dy - (b.y - y) * dx]
      const share = sideA / (sideA - sideB)
      const along = ((a.x + share * (b.x - a.x) - x) * dx + (a.y + share * (b.y - a.y) - y) * dy) / (dx * dx + dy * dy)
      if (share >= 0 && share <= 1 && along >= 0 && along <= 1) return true
    }
  }
  return false
}
