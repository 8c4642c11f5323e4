import { addEntity, createWorld } from 'bitecs'
import { createRandom } from 'picket-ai'
import { createPerception, type PerceptionProfile } from 'picket-ai/perception'
import { type Case, DT, type Game, picketOn, type Subject, type Target, timeRatio } from '../harness/case.js'
import { emptyPoints, type Points } from '../harness/spawn.js'

interface Heap extends Game {
  readonly position: Points
  readonly facing: Points
  /** For the first few agents: the sum of the sources and ages that each remembers. */
  readonly known: Float64Array
}

interface Situation {
  /** Agents are dealt out among so many teams. */
  readonly teams: number
  /** Of the noise that each makes twice a second. */
  readonly loudness?: number
  readonly isHidden?: boolean
  readonly targetPolicy?: PerceptionProfile['targetPolicy']
}

const [SMALL, LARGE] = [1000, 5000]
/** Everyone is within sight and earshot of most others, whatever their number. */
const SIDE = 120
const NOISE_TICKS = 30

const SITUATIONS: Readonly<Record<string, Situation>> = {
  'noisy enemies': { teams: 2, loudness: 1 },
  friends: { teams: 1 },
  'noisy friends': { teams: 1, loudness: 1 },
  footsteps: { teams: 2, loudness: 0.05 },
  'hidden enemies': { teams: 2, isHidden: true },
  'each for itself': { teams: Infinity, targetPolicy: 'threat' },
}

function createHeap(count: number): Heap {
  const random = createRandom(1)
  const world = createWorld()
  const agents = Array.from({ length: count }, () => addEntity(world))
  const [position, facing] = [emptyPoints(count + 1), emptyPoints(count + 1)]
  for (const agent of agents) {
    position.x[agent] = (random() - 0.5) * SIDE
    position.y[agent] = (random() - 0.5) * SIDE
  }
  const state = new Uint8Array(count + 1)
  const known = new Float64Array(Math.min(count, 8))
  function advance(time: number): void {
    for (const agent of agents) {
      facing.x[agent] = Math.cos(agent + time)
      facing.y[agent] = Math.sin(agent + time)
    }
  }
  return { world, agents, position, facing, state, known, written: [state, known], advance }
}

function picket(variant: string, { teams, loudness, isHidden, targetPolicy }: Situation): Subject<Heap> {
  return {
    ...picketOn('compiled'),
    variant,
    start({ world, agents, position, facing, state, known }) {
      const sight = { radius: 160, halfAngle: Math.PI / 3, maxAge: 1 }
      const perception = createPerception(world, {
        position,
        facing,
        team: Int32Array.from(state, (_, entity) => 1 + (entity % teams)),
        lineOfSight: () => !isHidden,
        profiles: { soldier: { sight, hearing: { range: 120, maxAge: 1 }, targetPolicy } },
        crowdLimit: 64,
      })
      let ticks = 0
      return {
        attach(entity) {
          perception.addPerceiver(entity, 'soldier')
          perception.addTarget(entity)
        },
        sense() {
          for (let i = ticks++ % NOISE_TICKS; loudness && i < agents.length; i += NOISE_TICKS) {
            const source = agents[i]!
            perception.noise({ position: { x: position.x[source]!, y: position.y[source]! }, source, loudness })
          }
          for (const agent of agents) state[agent] = perception.awarenessOf(agent)
          known.set(
            known.map((_, i) =>
              perception.memoriesOf(agents[i]!).reduce((sum, { source, age }) => sum + source! + age, 0),
            ),
          )
        },
        tick: () => perception.tick(DT),
      }
    },
  }
}

export const heap: Case<Heap> = {
  name: 'heap',
  summary: 'perceivers who all stand in one place, and are all targets',
  states: ['Unaware', 'Seeing'],
  sizes: [SMALL, LARGE],
  settlingTicks: 120,
  subjects: Object.entries(SITUATIONS).map(([variant, situation]) => picket(variant, situation)),
  createGame: createHeap,
  targets: (find) =>
    Object.keys(SITUATIONS).map((variant): Target => {
      const [small, large] = [SMALL, LARGE].map((agents) => find('picket', { agents, variant }))
      const value = (timeRatio(large, small) * LARGE) / SMALL
      return { what: `times the cost of a tick at five times the agents: ${variant}`, value, is: 'at most', bound: 10 }
    }),
}
