import { distance, type Vec2 } from 'picket-ai'
import type { Navigation } from 'picket-ai/navigation'
import { distanceToPath } from '../../scaffold/paths.js'
import { CELL, type TownPlace } from './layout.js'
import { ALARM, type Person } from './person.js'

/** Someone who flees aims about `FLEE_DISTANCE` away, at a place at least `SAFE_DISTANCE` from the alarm. */
const [FLEE_DISTANCE, SAFE_DISTANCE] = [300, 400]
/** Random error in where each person thinks the alarm is, so that neighbours flee different ways. */
const THREAT_JITTER = 140
/** How many places someone outside the ring tries, for a way that does not lead through it. */
const TRIES = 4
const MAX_ANSWERS = 4096

/** Gives the index of the place that a person flees to. */
export type ShelterFinder = (person: Person) => number

export function createShelterFinder(places: readonly TownPlace[], navigation: Navigation): ShelterFinder {
  const aim = { x: 0, y: 0 }
  const keepsOut = createWayCheck(navigation)

  /** The place nearest to `point` that is `safe` from the threat. Given `after`, the next nearest after that one. */
  function nearest(point: Vec2, threat: Vec2, safe: number, after?: number): number {
    const passed = after === undefined ? -1 : squaredDistance(places[after]!, point)
    let least = Infinity
    let found = 0
    for (let i = 0; i < places.length; i++) {
      const miss = squaredDistance(places[i]!, point)
      if (miss >= least || miss <= passed || squaredDistance(places[i]!, threat) < safe * safe) continue
      least = miss
      found = i
    }
    return found
  }

  function goRoundRing(from: Vec2, threat: Vec2, first: number): number {
    for (let tries = 0, place = first; tries < TRIES; tries++, place = nearest(aim, threat, SAFE_DISTANCE, place)) {
      if (keepsOut(from, places[place]!, threat)) return place
    }
    // Cut off by the ring, as at the town's edge, so a yard just outside it has to do.
    return nearest(from, threat, ALARM.panic)
  }

  return (person) => {
    const { position, threat } = person
    const dx = position.x - threat.x + (person.random() - 0.5) * THREAT_JITTER
    const dy = position.y - threat.y + (person.random() - 0.5) * THREAT_JITTER
    const stretch = FLEE_DISTANCE / Math.sqrt(dx * dx + dy * dy)
    aim.x = position.x + dx * stretch
    aim.y = position.y + dy * stretch
    const shelter = nearest(aim, threat, SAFE_DISTANCE)
    // The thousands who are inside the ring when it is raised ask for no path here.
    return isInRing(position, threat) ? shelter : goRoundRing(position, threat, shelter)
  }
}

/**
 * Whether the way to a place keeps out of an alarm's ring. Crowds turn back at the same few spots, so it remembers an
 * answer for each cell. Those depend on no state, and snapshots need none of them.
 */
function createWayCheck(navigation: Navigation): (from: Vec2, place: Vec2, alarm: Vec2) => boolean {
  const answers = new Map<string, boolean>()
  return (from, place, alarm) => {
    const start = { x: (Math.floor(from.x / CELL) + 0.5) * CELL, y: (Math.floor(from.y / CELL) + 0.5) * CELL }
    const question = `${start.x} ${start.y} ${place.x} ${place.y} ${alarm.x} ${alarm.y}`
    if (!answers.has(question)) {
      if (answers.size >= MAX_ANSWERS) answers.clear()
      const nearest = distanceToPath(alarm, navigation.findPath(start, place) ?? [])
      // The middle of the cell may itself be just inside the ring.
      answers.set(question, nearest >= Math.min(ALARM.panic, distance(start, alarm)))
    }
    return answers.get(question)!
  }
}

export function isInRing(point: Vec2, alarm: Vec2): boolean {
  return squaredDistance(point, alarm) <= ALARM.panic * ALARM.panic
}

function squaredDistance(a: Vec2, b: Vec2): number {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)
}
