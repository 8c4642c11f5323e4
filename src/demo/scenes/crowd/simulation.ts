import { addEntity } from 'bitecs'
import { addSnapshotPart, createBehaviorSystem, key, shared, sin, type Tree, type Vec2 } from 'picket-ai'
import { createField, createPoints, type Points } from '../../scaffold/field.js'
import { savedColumns } from '../../scaffold/saved.js'
import { type Host, type Scene, type Setup, type Simulation, type Spawning, spawnAll } from '../../scaffold/scene.js'
import { inOrder } from '../../scaffold/systems.js'
import { GUARD_STATES, guardTree } from './guard.js'
import { guardFromFile } from './guard-file.js'
import { type RoutePlan, scatterRoutes } from './routes.js'

export interface CrowdSimulation extends Simulation {
  readonly player: Readonly<Vec2>
  /** The two ends of each guard's route. */
  readonly home: Points
  readonly post: Points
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
  const { agents: count, seed, variant, backend } = setup
  const field = createField(plan, count, (length) => ({ home: createPoints(length), post: createPoints(length) }))
  const { world, width, height, position, home, post, state } = field

  const behavior = createBehaviorSystem(world, {
    seed,
    backend,
    blackboard: { position, home, post, state, homeward: key.boolean(), player: shared(key.vec2()) },
  })
  addSnapshotPart(behavior, 'field', savedColumns({ position, state }))
  const live = variant === 'expressions' ? host?.loadGuard?.(behavior) : undefined
  const tree = live?.tree ?? (variant === 'expressions' ? guardFromFile : guardTree)

  const agents: number[] = []
  while (agents.length < count) {
    const guard = addEntity(world, position)
    const route = plan.route()
    behavior.attach(guard, tree, { position: route.home, home: route.home, post: route.post })
    if (agents.push(guard) % SLICE === 0) yield agents.length
  }

  const { player } = behavior.shared
  return {
    ...field,
    behavior,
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
    autoPlayer() {
      // It dawdles until guards catch up, then sprints to shake them off.
      const along = behavior.time + sin(behavior.time * 0.9) / 0.95
      return {
        x: width / 2 + Math.min(width * 0.44, ROAM.x) * sin(along * 0.31),
        y: height / 2 + Math.min(height * 0.44, ROAM.y) * sin(along * 0.47 + 1),
      }
    },
  }
}
