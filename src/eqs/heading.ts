import type { Point } from '../spatial/point.js'
import type { Job } from './job.js'
import type { Linker } from './linker.js'
import type { Heading } from './query.js'

/** Gives a heading as seen from a place: a direction of length 1, or 0, 0 where there is none. */
export function linkHeading(heading: Heading, linker: Linker): (job: Job, from: Point, into: Point) => void {
  const context = linker.context(heading)
  const isPlace = heading !== 'facing'
  return (job, from, into) => {
    job.contexts[context]!.read(0, into)
    if (isPlace) {
      into.x -= from.x
      into.y -= from.y
    }
    const length = Math.sqrt(into.x * into.x + into.y * into.y)
    into.x = length > 0 ? into.x / length : 0
    into.y = length > 0 ? into.y / length : 0
  }
}
