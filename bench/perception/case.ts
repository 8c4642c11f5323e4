import { createBehaviorSystem, defineTree, key, wait } from 'picket-ai'
import { createPerception } from 'picket-ai/perception'
import { type Case, DT, FEW, MANY, picketOn, type Subject, scalingTargets } from '../harness/case.js'
import { createTown, type Town } from './town.js'

const MANY_TARGETS = 'many targets'
/** Each thief makes a noise once in so many ticks. */
const NOISE_TICKS = 120

const idle = defineTree('idle', wait({ seconds: 1 }))
const guard = {
  sight: { radius: 160, loseRadius: 200, halfAngle: Math.PI / 3, maxAge: 1 },
  hearing: { range: 120, maxAge: 1 },
}
const watchful = { ...guard, sight: { ...guard.sight, awareness: { seconds: 0.5 } }, targetPolicy: 'threat' } as const

/** Only perception is timed, with its writes to the keys. No tree ticks. */
function picket(variant: string, mostThieves: number, isStealth = false): Subject<Town> {
  return {
    ...picketOn('compiled'),
    variant,
    start({ world, agents, walls, position, facing, team, state, ...town }) {
      const vectors = { location: key.vec2(), noise: key.vec2() }
      const behavior = createBehaviorSystem(world, {
        blackboard: { ...vectors, target: key.entity(), visible: key.boolean(), heard: key.boolean() },
      })
      const perception = createPerception(behavior, {
        position,
        facing,
        team,
        lineOfSight: walls.lineOfSight,
        muffle: isStealth ? (from, to) => (walls.lineOfSight(from, to) ? 1 : 0.5) : undefined,
        profiles: { guard: isStealth ? watchful : guard },
        keys: { target: 'target', location: 'location', visible: 'visible', noise: 'noise', heard: 'heard' },
      })
      const thieves = town.thieves.slice(0, mostThieves)
      for (const thief of thieves) perception.addTarget(thief)
      let ticks = 0
      return {
        attach(entity) {
          behavior.attach(entity, idle)
          perception.addPerceiver(entity, 'guard')
        },
        sense() {
          for (let i = ticks++ % NOISE_TICKS; i < thieves.length; i += NOISE_TICKS) {
            const source = thieves[i]!
            perception.noise({ position: { x: position.x[source]!, y: position.y[source]! }, source })
          }
          for (const agent of agents) {
            state[agent] = behavior.get(agent, 'visible') ? 2 : behavior.get(agent, 'target') === null ? 0 : 1
          }
        },
        tick: () => perception.tick(DT),
      }
    },
  }
}

export const perception: Case<Town> = {
  name: 'perception',
  summary: 'guards who see and hear moving thieves among walls, at constant density',
  states: ['Unaware', 'Remembering', 'Seeing'],
  sizes: [FEW, MANY],
  settlingTicks: 400,
  subjects: [
    picket(MANY_TARGETS, Infinity),
    picket('one target', 1),
    picket('awareness, threat and muffling', Infinity, true),
  ],
  createGame: createTown,
  targets: (find) => scalingTargets((subject, where) => find(subject, { ...where, variant: MANY_TARGETS })),
}
