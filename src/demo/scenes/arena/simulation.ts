import { addEntity } from 'bitecs'
import { addSnapshotPart, cos, createBehaviorSystem, distance, key, shared, sin, type Vec2 } from 'picket-ai'
import { createDirector, type Director } from 'picket-ai/director'
import { createNavGrid, createNavigation } from 'picket-ai/navigation'
import { createNeighbourGrid, createWalls } from 'picket-ai/spatial'
import { pointAt } from '../../scaffold/field.js'
import { savedColumns, savedNumbers } from '../../scaffold/saved.js'
import type { Scene, Setup, Simulation } from '../../scaffold/scene.js'
import { inOrder } from '../../scaffold/systems.js'
import { type Bodies, CELL, createBodies } from './bodies.js'
import { ARENA_STATES, createEnemyTrees, ENEMY, SPEED } from './enemy.js'
import { Horde } from './horde.js'
import { PLAYER, Player } from './player.js'
import { assignPosts, VIEW_HALF_ANGLE } from './posts.js'
import { LEVELS, type Level, type Pool, RULE_ACTIONS, Rules } from './rules.js'
import { Shots } from './shots.js'

export interface ArenaSimulation extends Simulation, Bodies {
  readonly director: Director<Pool, Level>
  readonly rules: Rules
  readonly horde: Horde
  readonly player: Player
  readonly fireballs: Shots
}

/** Seconds from the player's death to the next game. */
export const RESTART_SECONDS = 2
const SHOT_RADIUS = 5
const PLAYER_BODY = { radius: PLAYER.radius, pushable: false }

/**
 * A shooter whose enemies take turns. With `aim` the player looks at the frame's point, and moves by `left`, `right`,
 * `up` and `down`. Without it they walk to the point, and turn to the nearest threat.
 */
export const arena: Scene<ArenaSimulation> = {
  name: 'arena',
  states: ARENA_STATES,
  defaultAgents: 300,
  maxAgents: 20_000,
  actions: ['fire', 'aim', 'left', 'right', 'up', 'down', 'steer', ...RULE_ACTIONS],
  create,
}

function create({ agents: count, seed, backend }: Setup): ArenaSimulation {
  const bodies = createBodies(count)
  const { world, width, height, position, facing, post, state, health, windUp, markedAt } = bodies
  const entities = Array.from({ length: count }, () => addEntity(world, position, facing))

  const behavior = createBehaviorSystem(world, {
    seed,
    backend,
    blackboard: { post, state, windUp, target: key.entity(), spot: key.vec2(), pace: shared(key.f32()) },
  })
  const walls = createWalls({ columns: width / CELL, rows: height / CELL, cellSize: CELL })
  const map = createNavGrid(walls, { clearance: ENEMY.radius })
  const navigation = createNavigation(behavior, { map, position, facing, speed: SPEED.wander })
  const director = createDirector(behavior, {
    position,
    facing,
    viewHalfAngle: VIEW_HALF_ANGLE,
    aggressive: LEVELS.normal.aggressive,
    pools: {
      melee: { count: LEVELS.normal.counts.melee, cooldown: 0.4 },
      ranged: { count: LEVELS.normal.counts.ranged, cooldown: 0.9 },
    },
    difficulties: LEVELS,
    keys: { target: 'target' },
  })

  const grid = createNeighbourGrid({ position, cellSize: CELL })
  const player = new Player(addEntity(world, position, facing), bodies, grid)
  const rules = new Rules(director)
  const fireballs = new Shots({ max: 256, speed: 300, range: 2 * ENEMY.range })
  const trees = createEnemyTrees({
    strike: () => player.hurt(horde.damage),
    shoot: (enemy) => fireballs.fire(pointAt(position, enemy), pointAt(facing, enemy)),
  })
  const horde: Horde = new Horde({ bodies, entities, seed, director, navigation, behavior, trees })

  function startGame(): void {
    player.start()
    fireballs.clear()
    horde.start(player.pos)
  }

  const isAlive = (enemy: number): boolean => health[enemy]! > 0
  function hitsEnemy(bolt: Vec2): boolean {
    const enemy = grid.nearest(bolt, ENEMY.radius + SHOT_RADIUS, isAlive)
    if (enemy !== null && horde.wound(enemy)) player.reward(10 * horde.wave)
    return enemy !== null
  }

  function hitsPlayer(fireball: Vec2): boolean {
    const hits = distance(fireball, player.pos) <= PLAYER.radius + SHOT_RADIUS
    if (hits) player.hurt(horde.damage)
    return hits
  }

  director.addTarget(player.entity)
  startGame()
  addSnapshotPart(behavior, 'bodies', savedColumns({ position, facing, post, state, health, windUp, markedAt }))
  addSnapshotPart(behavior, 'horde', horde.snapshotPart)
  addSnapshotPart(behavior, 'player', savedNumbers(player.stats))
  addSnapshotPart(behavior, 'rules', savedNumbers(rules.numbers))
  addSnapshotPart(behavior, 'bolts', savedColumns(player.bolts.columns))
  addSnapshotPart(behavior, 'fireballs', savedColumns(fireballs.columns))

  return {
    ...bodies,
    behavior,
    agents: horde.living,
    director,
    rules,
    horde,
    player,
    fireballs,
    systems: inOrder({
      combat(input) {
        rules.apply(input.actions)
        grid.rebuild(horde.living)
        // On each tick, since a game saved by an earlier version has no such walker.
        navigation.add(player.entity, PLAYER_BODY)
        player.play(input)
        player.bolts.fly(input.dt, hitsEnemy)
        fireballs.fly(input.dt, hitsPlayer)
        if (player.isDead && player.stats.sinceHurt >= RESTART_SECONDS) startGame()
        else horde.reinforce(player.pos)
      },
      director,
      behavior,
      posts: () => assignPosts(bodies, horde.living, player.pos, player.forward),
      navigation,
    }),
    autoPlayer: () => ({
      x: width / 2 + 330 * sin(behavior.time * 0.17),
      y: height / 2 + 150 * sin(behavior.time * 0.34),
    }),
    // It pauses between bursts, so that some attacks get through.
    autoActions: () => (cos(behavior.time * 2) < 0.5 ? ['fire'] : []),
  }
}
