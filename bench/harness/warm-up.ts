import { type Agent, type Backend, createBehaviorSystem, distance, key, Status, shared, type Vec2 } from 'picket-ai'
import { closureTree } from '../trees/closures.js'
import { picketTree } from '../trees/picket.js'
import {
  act,
  check,
  cooldown,
  effect,
  type Plan,
  reactiveSelector,
  reactiveSequence,
  selector,
  sequence,
  service,
  timeLimit,
  wait,
  when,
} from '../trees/plan.js'
import { DT } from './case.js'
import { spawn } from './spawn.js'

interface Critter extends Pick<Agent, 'dt'> {
  readonly spot: Vec2
  readonly lure: Vec2
  energy: number
  startled: boolean
}

const AGENTS = 100
const TICKS = 120

const isLured = check((bb: Critter) => Math.abs(bb.spot.x - bb.lure.x) < 2)
const isSpent = check((bb: Critter) => bb.energy < 2)
const isStartled = check((bb: Critter) => bb.startled, ['startled'])
const startle = effect((bb: Critter) => {
  bb.startled = !bb.startled
})
const graze = act((bb: Critter) => (++bb.energy > 9 ? Status.Success : Status.Running))
const bolt = act((bb: Critter) => {
  bb.spot.x += 30 * bb.dt
  return --bb.energy > 1 ? Status.Running : Status.Success
})
const sidle = act((bb: Critter) => {
  bb.spot.x = bb.spot.y - bb.spot.x / 2
  return bb.energy % 2 ? Status.Failure : Status.Success
})

// For Picket alone, whose `distance` will meet many blackboards in a game. It would make the closure tree allocate.
const isAnywhere = check((bb: Critter) => distance(bb.spot, bb.lure) >= 0)

const PLANS: readonly Plan<Critter>[] = [
  reactiveSelector(reactiveSequence(isSpent, graze), reactiveSequence(isLured, bolt), sidle),
  sequence(graze, wait(0.05), bolt, sidle),
  selector(when('both', isStartled, sequence(bolt, startle)), service(0.1, startle, sequence(graze, wait(0.2)))),
  selector(cooldown(0.2, when('lowerPriority', isLured, bolt)), timeLimit(0.1, graze), sidle),
  sequence(selector(when('self', isSpent, graze), sidle, startle), timeLimit(0.05, bolt)),
]

const COLUMNS = [Float64Array, Float32Array, Int32Array, Int16Array, Uint8Array]

/**
 * Runs five other trees: through Picket on five other blackboards if a back end is given, and otherwise through the
 * closure tree. Code that all trees share looks faster than it is in a game while the JIT has seen only one.
 */
export function warmUp(backend: Backend | undefined): void {
  for (const [index, plan] of PLANS.entries()) {
    if (backend) runInPicket(plan, index, backend)
    else runInClosures(plan)
  }
}

function runInPicket(plan: Plan<Critter>, index: number, backend: Backend): void {
  const { world, agents, length } = spawn(AGENTS)
  const Column = COLUMNS[index]!
  const behavior = createBehaviorSystem(world, {
    backend,
    blackboard: {
      spot: index % 2 ? key.vec2() : { x: new Column(length), y: new Column(length) },
      lure: shared(key.vec2({ x: 1.5, y: 1.5 })),
      energy: index % 2 ? new Column(length) : key.f32(),
      startled: key.boolean(),
    },
  })
  const tree = picketTree(`critter${index}`, reactiveSequence(isAnywhere, plan))
  for (const entity of agents) behavior.attach(entity, tree, { energy: entity % 10 })
  for (let tick = 0; tick < TICKS; tick++) behavior.tick(DT)
  behavior.dispose()
}

function runInClosures(plan: Plan<Critter>): void {
  const clock = { time: 0 }
  const root = closureTree(plan, AGENTS, clock)
  const critters = Array.from({ length: AGENTS }, (_, entity) => ({
    dt: DT,
    spot: { x: 0.5, y: 0.5 },
    lure: { x: 1.5, y: 1.5 },
    energy: entity % 10,
    startled: false,
  }))
  for (let tick = 0; tick < TICKS; tick++) {
    clock.time += DT
    for (let entity = 0; entity < AGENTS; entity++) root(critters[entity]!, entity)
  }
}
