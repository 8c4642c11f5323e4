import { addEntity, createWorld } from 'bitecs'
import { addSnapshotPart, createBehaviorSystem, sin, type Tree, type Vec2 } from 'picket-ai'
import type { Simd } from 'picket-ai/simd'
import type { Points, Size } from '../../scaffold/field.js'
import { savedColumns } from '../../scaffold/saved.js'
import { type Host, type Scene, type Setup, type Simulation, type Spawning, spawnAll } from '../../scaffold/scene.js'
import { inOrder } from '../../scaffold/systems.js'
import { blackboardOf, createColumns, placeGuard } from './columns.js'
import { GUARD_STATES, guardTree } from './guard.js'
import { guardFromFile } from './guard-file.js'
import { type RoutePlan, scatterRoutes } from './routes.js'

export interface CrowdSimulation extends Simulation {
  readonly player: Readonly<Vec2>
  /** The two ends of each guard's route. */
  readonly home: Points
  readonly post: Points
  /** Its back end, if that is SIMD. */
  readonly simd: Simd | undefined
  /** What the guards run now, which the editor may have changed. */
  tree(): Tree<never>
}

/** How far from the middle the automatic player roams, at most. */
const ROAM = { x: 1100, y: 650 }
const SLICE = 500

/** Guards with a route each, and one player, who is at the frame's point. */
export const crowd: Scene<CrowdSimulation> = {
  name: 'crowd',
  states: GUARD_STATES,
  defaultAgents: 500,
  maxAgents: 1_000_000,
  variants: ['code', 'expressions'],
  omitsDefaultVariant: true,
  create: (setup, host) => spawnAll(spawnGuards(setup, undefined, host)),
  spawn: (setup, host) => spawnGuards(setup, undefined, host),
}

export function* spawnGuards(
  setup: Setup,
  plan: RoutePlan = scatterRoutes(setup),
  host?: Host,
): Spawning<CrowdSimulation> {
  const { agents: count, seed, variant, backend = host?.crowdBackend?.(setup) } = setup
  const simd = typeof backend === 'object' ? backend : undefined
  const columns = createColumns(count, simd?.column ?? host?.sharedColumn)
  const { position, state } = columns
  const world = createWorld()

  const behavior = createBehaviorSystem(world, { seed, backend, blackboard: blackboardOf(columns) })
  addSnapshotPart(behavior, 'field', savedColumns({ position, state }))
  const live = variant === 'expressions' ? host?.loadGuard?.(behavior) : undefined
  const tree = live?.tree ?? (variant === 'expressions' ? guardFromFile : guardTree)

  const agents: number[] = []
  while (agents.length < count) {
    const guard = addEntity(world, position)
    placeGuard(columns, guard, plan)
    behavior.attach(guard, tree)
    if (agents.push(guard) % SLICE === 0) yield agents.length
  }

  const { player } = behavior.shared
  return {
    ...columns,
    world,
    width: plan.width,
    height: plan.height,
    behavior,
    simd,
    agents,
    player,
    tree: () => behavior.treeOf(agents[0]!)!,
    dispose: live?.dispose,
    systems: inOrder({
      behavior({ dt, point }) {
        Object.assign(player, point)
        behavior.tick(dt)
      },
    }),
    autoPlayer: () => roam(plan, behavior.time),
  }
}

/** Where the automatic player is. It dawdles until guards catch up, then sprints to shake them off. */
export function roam({ width, height }: Size, time: number): Vec2 {
  const along = time + sin(time * 0.9) / 0.95
  return {
    x: width / 2 + Math.min(width * 0.44, ROAM.x) * sin(along * 0.31),
    y: height / 2 + Math.min(height * 0.44, ROAM.y) * sin(along * 0.47 + 1),
  }
}
