import { type Backend, createBehaviorSystem, key, shared, type Tree } from 'picket-ai'
import { createSimd, type Simd } from 'picket-ai/simd'
import { type Brain, DT, picketOn, type Subject } from '../harness/case.js'
import { assertVectorised } from '../harness/vectors.js'
import { picketTree } from '../trees/picket.js'
import { type Colony, createColony } from './colony.js'
import { CODE } from './expressions.js'
import { settlerPlan } from './plan.js'
import type { Settler } from './settler.js'

export const EXPRESSIONS = 'single precision'

export function picket(backend: Backend): Subject<Colony> {
  const tree = picketTree('settler', settlerPlan)
  return { ...picketOn(backend), start: (colony) => startSettlers(colony, backend, tree) }
}

const withExpressions = picketTree('settler', settlerPlan, CODE)

export const picketExpressions: Subject<Colony> = {
  name: 'picket-expressions',
  variant: EXPRESSIONS,
  backend: 'compiled',
  start: (colony) => startSettlers(colony, 'compiled', withExpressions),
}

const backEnds = new WeakMap<Colony, Simd>()

export const picketSimd: Subject<Colony> = {
  ...picketExpressions,
  name: 'picket-simd',
  createGame(count) {
    const simd = createSimd({ megabytes: 1 + count / 2000, always: true })
    const colony = createColony(count, simd.column)
    backEnds.set(colony, simd)
    return colony
  },
  start: (colony) => startSettlers(colony, backEnds.get(colony)!, withExpressions),
}

function startSettlers(colony: Colony, backend: Backend | Simd, tree: Tree<Settler>): Brain {
  const { position, home, site, state, health, hunger, stamina, load, tool, coins, arrows, job } = colony
  const behavior = createBehaviorSystem(colony.world, {
    backend,
    blackboard: {
      position: { ...position },
      home: { ...home },
      site: { ...site },
      ...{ state, health, hunger, stamina, load, tool, coins, arrows, job },
      goal: key.vec2(),
      progress: key.f32(),
      fire: shared(key.vec2()),
      raider: shared(key.vec2()),
    },
  })
  return {
    attach: (entity) => behavior.attach(entity, tree),
    sense() {
      behavior.shared.fire = colony.fire
      behavior.shared.raider = colony.raider
    },
    tick: () => behavior.tick(DT),
    ...(typeof backend === 'object' && { figures: () => assertVectorised(backend, behavior, tree) }),
  }
}
