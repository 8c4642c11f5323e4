import { createRandom, restoreSnapshot, takeSnapshot } from 'picket-ai'
import { pointAt } from '../../scaffold/field.js'
import { frameOf, type Simulation, step } from '../../scaffold/scene.js'
import type { TownPlace } from './layout.js'
import { createTraitGenerator, type Traits } from './traits.js'

const CAST = 600
const [TICKS, DT] = [300, 0.1]
const TICKS_BETWEEN_ALARMS = 70
/** The cast has many more guards than the town, or some of their branches would not be reached. */
const PEOPLE_PER_GUARD = 5

/**
 * Plays half a minute with a few people and several alarms, and then puts the empty town back. V8 throws away
 * optimised code whenever a branch first runs, which in a full town would stall the tick of the first alarm.
 */
export function rehearse(
  town: Simulation,
  places: readonly TownPlace[],
  enter: (person: number, traits: Traits) => void,
): void {
  const empty = takeSnapshot(town.behavior)
  const random = createRandom(0)
  const traitsOf = createTraitGenerator(places, random)
  // The highest ids, so that the engine's columns reach their full length now.
  const cast = town.agents.slice(-CAST)
  for (const [index, person] of cast.entries()) {
    const needs = { fatigue: random(), poverty: random(), hunger: random(), thirst: random() }
    enter(person, { ...traitsOf(index), ...needs, hour: 24 * random(), isWatch: index % PEOPLE_PER_GUARD === 0 })
  }
  for (let tick = 1; tick <= TICKS; tick++) {
    const viewer = pointAt(town.position, cast[(tick >> 3) % cast.length]!)
    // Two in a row, since the second finds people already running.
    const isAlarm = tick > TICKS_BETWEEN_ALARMS / 2 && [0, 9].includes(tick % TICKS_BETWEEN_ALARMS)
    step(town, frameOf(DT, viewer, isAlarm ? ['alarm'] : []))
  }
  restoreSnapshot(town.behavior, empty)
}
