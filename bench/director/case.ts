import {
  type Agent,
  action,
  createBehaviorSystem,
  defineTree,
  effect,
  Status,
  selector,
  sequence,
  wait,
} from 'picket-ai'
import { commitToken, createDirector, releaseToken, withToken } from 'picket-ai/director'
import {
  type Case,
  DT,
  type FindRow,
  noAllocation,
  picketOn,
  type Subject,
  type Target,
  timeRatio,
} from '../harness/case.js'
import { createMob, type Mob } from './mob.js'

const [FEW, MANY] = [10_000, 100_000]
const [WANDER, WIND_UP, STRIKE] = [0, 1, 2]
const VARIANTS = ['director only', 'with trees'] as const

type Enemy = Agent & { state: number }

const enter = (name: string, state: number) =>
  effect(name, (bb: Enemy) => {
    bb.state = state
  })
const [windUp, strike] = [enter('WindUp', WIND_UP), enter('Strike', STRIKE)]
const wander = action('Wander', (bb: Enemy) => {
  bb.state = WANDER
  return Status.Running
})
const attack = (pool: string) =>
  withToken(
    { pool },
    sequence(windUp(), wait({ seconds: 0.3 }), commitToken(), strike(), wait({ seconds: 0.2 }), releaseToken()),
  )
const imp = defineTree('imp', selector(attack('melee'), attack('ranged'), wander()))

const subject = (variant: string, aggressive = 400): Subject<Mob> => ({
  ...picketOn('compiled'),
  variant,
  start({ world, players, position, facing, state }) {
    const behavior = createBehaviorSystem(world, { blackboard: { state } })
    const pools = { melee: { count: 32, cooldown: 0.2 }, ranged: { count: 64, cooldown: 0.5 } }
    const director = createDirector(behavior, { position, facing, aggressive, pools })
    const timesTrees = variant === 'with trees'
    for (const player of players) director.addTarget(player)
    return {
      attach(entity) {
        behavior.attach(entity, imp)
        director.addEnemy(entity)
      },
      sense() {
        if (!timesTrees) behavior.tick(DT)
      },
      tick() {
        if (timesTrees) behavior.tick(DT)
        director.tick(DT)
      },
    }
  },
})

const withTargets = (variant: string, players: number, aggressive: number, spacing?: number): Subject<Mob> => ({
  ...subject(variant, aggressive),
  sizes: [FEW],
  createGame: (count) => createMob(count, players, spacing),
})

function manyTargets(find: FindRow): Target[] {
  const over = (many: string, one: string): Target => ({
    what: `cost with ${many} over that with ${one === 'director only' ? '1 target of 400' : one}`,
    value: timeRatio(find('picket', { agents: FEW, variant: many }), find('picket', { agents: FEW, variant: one })),
    is: 'at most',
    bound: 8,
  })
  const allocation = noAllocation(find('picket', { agents: FEW, variant: '200 targets of 8' }))
  return [
    over('200 targets of 2', 'director only'),
    over('200 targets of 8', '1 target of 8'),
    over('200 targets of 8, a heap', '1 target of 8'),
    { ...allocation, what: `${allocation.what}, 200 targets of 8` },
  ]
}

export const director: Case<Mob> = {
  name: 'director',
  summary:
    'the 400 enemies nearest to a running player compete for 96 tokens in two pools; and fewer, round each of 200 players',
  states: ['Wander', 'WindUp', 'Strike'],
  sizes: [FEW, MANY],
  // Only a few enemies run the code for tokens, and it allocates until V8 has seen enough of it to optimise it.
  settlingTicks: 1200,
  subjects: [
    ...VARIANTS.map((variant) => subject(variant)),
    withTargets('200 targets of 2', 200, 2),
    withTargets('1 target of 8', 1, 8),
    withTargets('200 targets of 8', 200, 8),
    withTargets('200 targets of 8, a heap', 200, 8, 0.01),
  ],
  createGame: createMob,
  targets: (find) => [
    ...VARIANTS.flatMap((variant) => {
      const [few, many] = [FEW, MANY].map((agents) => find('picket', { agents, variant }))
      const allocation = noAllocation(many)
      const what = `cost per enemy at 100,000 over that at 10,000, ${variant}`
      return [
        { what, value: timeRatio(many, few), is: 'at most', bound: 2 },
        { ...allocation, what: `${allocation.what}, ${variant}` },
      ]
    }),
    ...manyTargets(find),
  ],
}
