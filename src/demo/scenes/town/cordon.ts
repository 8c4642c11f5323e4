import type { Vec2 } from 'picket-ai'
import type { Simulation } from '../../scaffold/scene.js'
import { ALARM, STATE } from './person.js'

/** People turn back this far outside the ring, which is more than they run in the two ticks that it takes. */
const MARGIN = 24

/** Turns back townsfolk who head toward a ringing alarm. It keeps nothing from one tick to the next. */
export interface Cordon {
  /** Notes who is at the ring's edge, before navigation moves them. */
  beforeSteps(): void
  /** Warns those of them who have come nearer. */
  afterSteps(): void
}

export function createCordon(
  { agents, position, state }: Pick<Simulation, 'agents' | 'position' | 'state'>,
  alarm: Readonly<Vec2>,
  warn: (person: number) => void,
): Cordon {
  const [inner, outer] = [ALARM.panic * ALARM.panic, (ALARM.panic + MARGIN) * (ALARM.panic + MARGIN)]
  const [people, gaps] = [new Uint32Array(agents.length), new Float64Array(agents.length)]
  let count = 0

  function squaredGap(person: number): number {
    const dx = position.x[person]! - alarm.x
    const dy = position.y[person]! - alarm.y
    return dx * dx + dy * dy
  }

  return {
    beforeSteps() {
      count = 0
      for (let i = 0; i < agents.length; i++) {
        const person = agents[i]!
        const gap = squaredGap(person)
        // The states after Flee are the watch's.
        if (gap > outer || gap <= inner || state[person]! > STATE.Flee) continue
        people[count] = person
        gaps[count++] = gap
      }
    },
    afterSteps() {
      for (let i = 0; i < count; i++) if (squaredGap(people[i]!) < gaps[i]!) warn(people[i]!)
    },
  }
}
