/** A point after a view-projection matrix, before the division by w. Straight lines are still straight here. */
export type ClipPoint = readonly [x: number, y: number, z: number, w: number]

/** The near and far planes, as functions that are negative outside. Between them w is positive, whatever the depth range. */
const PLANES = [([, , z, w]: ClipPoint) => w + z, ([, , z, w]: ClipPoint) => w - z]

export function isInDepthRange(point: ClipPoint): boolean {
  return point[3] > 0 && PLANES.every((distanceOf) => distanceOf(point) >= 0)
}

/** Cuts a line into the runs that lie between the planes. */
export function clipLine(points: readonly ClipPoint[]): (readonly ClipPoint[])[] {
  let runs = [points]
  for (const distanceOf of PLANES) runs = runs.flatMap((run) => runsInside(run, distanceOf))
  return runs
}

/** A polygon's runs are joined along the plane, as in Sutherland and Hodgman's method. */
export function clipPolygon(points: readonly ClipPoint[]): readonly ClipPoint[] {
  let polygon = points
  for (const distanceOf of PLANES) {
    if (polygon.some((point) => !(distanceOf(point) >= 0)))
      polygon = runsInside([...polygon, polygon[0]!], distanceOf).flat()
  }
  return polygon
}

function runsInside(points: readonly ClipPoint[], distanceOf: (point: ClipPoint) => number): ClipPoint[][] {
  const runs: ClipPoint[][] = []
  let before = Number.NaN
  for (const [i, point] of points.entries()) {
    const now = distanceOf(point)
    if (now >= 0 && !(before >= 0)) runs.push([])
    if ((now >= 0 && before < 0) || (now < 0 && before >= 0))
      runs.at(-1)!.push(between(points[i - 1]!, point, before / (before - now)))
    if (now >= 0) runs.at(-1)!.push(point)
    before = now
  }
  return runs
}

function between(a: ClipPoint, b: ClipPoint, share: number): ClipPoint {
  const mix = (i: number): number => a[i]! + (b[i]! - a[i]!) * share
  return [mix(0), mix(1), mix(2), mix(3)]
}
