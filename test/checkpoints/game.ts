// A game with every system, which its inputs alone decide. Its entities follow the manual's recipe.
import { addComponent, addEntity, createWorld, query, removeComponent, removeEntity } from 'bitecs'
import fc from 'fast-check'
import { createDirector, withToken } from '../../src/director/index.js'
import { createQueries, runQuery } from '../../src/eqs/index.js'
import { act, check } from '../../src/expr/index.js'
import * as p from '../../src/index.js'
import { createLod } from '../../src/lod/index.js'
import { createNavGrid, createNavigation, flock, follow, moveTo, patrol } from '../../src/navigation/index.js'
import { createNavMesh } from '../../src/navigation/navmesh/index.js'
import { createPerception } from '../../src/perception/index.js'
import { createWalls } from '../../src/spatial/index.js'
import { prepare, state, stateTree, transition } from '../../src/state-tree/index.js'
import { defineSystem } from '../../src/system/index.js'

const { key, fromKey, Status } = p
const IDS = 28
const SIDE = 40
const Body = {}

const SPOT = {
  version: 1,
  generator: { type: 'circle', radius: 5, points: 12 },
  tests: [
    { type: 'pathLength', score: {} },
    { type: 'random', score: {} },
  ],
}

/** It declares one of each kind of state. */
const ledgers = defineSystem('ledger', (context) => {
  const grudges = context.table('grudges', { against: 'entity', age: 'number' })
  const letters = context.queue('letters', { to: 'entity' })
  const heat = context.array('heat', new Uint16Array(5))
  const totals = context.numbers('totals', { delivered: 'number', warmth: 'number' })
  let names = []
  context.part('names', {
    save: () => names,
    load: (data) => () => {
      names = data
    },
  })
  return {
    resent(entity, other) {
      const at = grudges.add(entity) * grudges.width
      grudges.data[at] = context.entities.handleOf(other)
      const letter = letters.push()
      letters.data[letter] = context.entities.handleOf(other)
      names.push(`grudge ${names.length}`)
    },
    tick(dt) {
      for (let row = 0; row < grudges.count; row++) grudges.data[row * grudges.width + 1] += dt
      totals.warmth += dt * grudges.count
      const at = ++heat[grudges.count % 5] % 4 === 0 ? letters.shift() : -1
      if (at >= 0 && context.entities.live(letters.data[at])) totals.delivered++
    },
  }
})

function createTrees(log) {
  const noted = p.wrapper('Noted', { enter: () => void log.hooks++, exit: () => void log.hooks++ })
  const keepDiary = p.action('KeepDiary', {
    memory: { pages: key.object(), lines: key.u8() },
    tick(bb, _, memory) {
      memory.pages ??= []
      memory.pages.push({ luck: bb.random() })
      bb.diary ??= { entries: [] }
      bb.diary.entries.push(memory.pages.length)
      bb.energy += memory.pages[0].luck + bb.diary.entries.length
      return ++memory.lines < 5 ? Status.Running : Status.Success
    },
  })
  const route = [
    { x: 4, y: 4 },
    { x: 34, y: 8 },
  ]
  const attack = withToken({ pool: 'melee', wait: true }, p.wait({ seconds: 0.3, deviation: 0.1 }))
  return [
    p.selector(
      p.when(
        { aborts: 'both' },
        p.isSet({ key: 'seen' }),
        noted(
          p.sequence(p.timeLimit({ seconds: 1 }, follow({ target: fromKey('seen'), offset: { x: 1, y: 0 } })), attack),
        ),
      ),
      noted(patrol({ route, pause: 0.2 })),
    ),
    p.sequence(
      p.forceSuccess(runQuery({ query: 'spot', into: 'spots', mode: 'all' })),
      runQuery({ query: 'spot', into: 'goal', mode: 'random75' }),
      noted(moveTo({ target: fromKey('goal') })),
      attack,
    ),
    stateTree(
      state(
        { name: 'Roam', bindings: { place: 'vector' } },
        prepare(runQuery({ query: 'spot', into: 'place' })),
        state({ name: 'Write' }, keepDiary()),
        transition({ event: 'alarm', to: 'Flock', delay: 0.2 }),
      ),
      state({ name: 'Flock' }, noted(flock({ radius: 5 })), p.wait({ seconds: 1 })),
    ),
    p.selector(
      p.sequence(check('energy > 3'), act('energy -= 3'), p.wait({ seconds: 0.2 })),
      act('energy += 0.5 + wind'),
    ),
  ].map((root, index) => p.defineTree(`tree ${index}`, root))
}

function createLevel(wallAt) {
  const walls = createWalls({ columns: SIDE, rows: SIDE, cellSize: 1 })
  for (let row = 0; row < SIDE; row++) if (row % 10 !== 5) walls.setBlocked(wallAt, row, true)
  return walls
}

export function createGame(backend, { frames = 8, onNavMesh = false } = {}) {
  const world = createWorld()
  const ids = Array.from({ length: IDS }, () => addEntity(world))
  const [position, facing] = [0, 1].map(() => ({ x: new Float32Array(IDS + 1), y: new Float32Array(IDS + 1) }))
  const [isAlive, energy, score] = [new Uint8Array(IDS + 1), new Float32Array(IDS + 1), { spawned: 0 }]
  const log = { hooks: 0 }
  const behavior = p.createBehaviorSystem(world, {
    backend,
    blackboard: {
      energy,
      target: key.entity(),
      seen: key.entity(),
      goal: key.vec2(),
      spots: key.object(),
      diary: key.object(),
      wind: p.shared(key.f32()),
    },
    onError: (error) => {
      throw error
    },
  })
  const levels = [createLevel(20), createLevel(12)]
  const maps = [onNavMesh ? createNavMesh(levels[0]) : createNavGrid(levels[0]), createNavGrid(levels[1])]
  const perception = createPerception(behavior, {
    position,
    facing,
    lineOfSight: levels[0].lineOfSight,
    keys: { target: 'seen' },
    profiles: {
      guard: { sight: { radius: 12, awareness: { seconds: 0.2 } }, hearing: { range: 30, maxAge: 1 }, damage: {} },
    },
  })
  const pools = { melee: { count: 1, cooldown: 0.5 } }
  const director = createDirector(behavior, { position, aggressive: 5, pools, keys: { target: 'target' } })
  const lod = createLod(behavior, { position, levels: [{ within: 20, interval: 0 }, { interval: 0.2 }], sweepTicks: 3 })
  const queries = createQueries(behavior, { position, map: maps[0], queries: { spot: SPOT }, budget: 200 })
  const navigation = createNavigation(behavior, { position, facing, speed: 6, radius: 0.3, map: maps[0], budget: 60 })
  const ledger = ledgers.create(behavior)
  const trees = createTrees(log)

  const pointOf = (n) => ({ x: 1.5 + (n % 37), y: 1.5 + ((n * 7) % 37) })
  function spawn(n) {
    const entity = ids.find((id) => !isAlive[id])
    if (entity === undefined) return
    isAlive[entity] = 1
    addComponent(world, entity, Body)
    position.x[entity] = pointOf(n).x
    position.y[entity] = pointOf(n).y
    facing.x[entity] = 1
    if (score.spawned++ % 5 === 0) {
      perception.addTarget(entity)
      director.addTarget(entity)
      return
    }
    behavior.attach(entity, trees[n % 4], { energy: 0 })
    perception.addPerceiver(entity, 'guard')
    director.addEnemy(entity)
    lod.add(entity)
  }
  function despawn(entity) {
    removeEntity(world, entity)
    addEntity(world)
    isAlive[entity] = 0
  }
  const ifAgent = (run) => (entity, n) => behavior.treeOf(entity) && run(entity, n)
  const commands = {
    spawn: (_, n) => spawn(n),
    despawn,
    despawnLater: (entity) => behavior.defer(() => despawn(entity), entity),
    detach: (entity) => behavior.detach(entity),
    swap: (entity, n) => behavior.attach(entity, trees[n % 4]),
    replace: (_, n) => behavior.replace(trees[n % 4], trees[(n >> 2) % 4]),
    pause: ifAgent((entity) => (behavior.isPaused(entity) ? behavior.resume(entity) : behavior.pause(entity))),
    alarm: ifAgent((entity) => behavior.send(entity, 'alarm')),
    wind: (_, n) => Object.assign(behavior.shared, { wind: n / 1000 }),
    door(_, n) {
      const [level, column, row] = [levels[n % 2], n % 2 ? 12 : 20, 5 + 10 * ((n >> 1) % 4)]
      level.setBlocked(column, row, !level.isBlocked(column, row))
    },
    mud: (_, n) => maps[onNavMesh ? 1 : n % 2].setCost(19, n % SIDE, 1 + (n % 3) * 4),
    level: (_, n) => [navigation, queries].map((system) => system.setMap(maps[n % 2])),
    order: (entity, n) => navigation.moveTo(entity, pointOf(n), { partial: true }),
    group: (_, n) => navigation.moveGroup(living().slice(n % 8, 4 + (n % 8)), pointOf(n)),
    grow: (entity, n) => navigation.add(entity, { radius: 0.2 + (n % 3) * 0.3 }),
    noise: (source, n) => perception.noise({ position: pointOf(n), source, tag: `noise ${n % 9}` }),
    hurt: ifAgent((entity, n) => perception.damage(entity, { source: pick(n), amount: n })),
    tokens: (_, n) => director.setCount('melee', n % 3),
    look: (_, n) => lod.setViewers([pointOf(n)]),
    resent: (entity, n) => ledger.resent(entity, pick(n)),
  }
  const living = () => ids.filter((id) => isAlive[id])
  const pick = (n) => living()[n % living().length]

  const columns = { position, facing, isAlive, energy, score, maps }
  function onRewind() {
    for (const id of ids) (isAlive[id] ? addComponent : removeComponent)(world, id, Body)
  }
  for (let n = 0; n < 16; n++) spawn(n * 13)
  lod.setViewers([pointOf(0)])

  function step(input) {
    for (const [command, who, n] of input)
      if (living().length > 3 || command === 'spawn') commands[command](pick(who), n)
    for (const system of [perception, director, lod, ledger, behavior, queries, navigation]) system.tick(0.1)
  }

  /** Everything, as the snapshot and the game's own reading give it. */
  function describe() {
    const having = (component) => [...query(world, [component])].sort()
    const { entities, state, objects } = p.takeSnapshot(behavior)
    const doors = levels.map((level, i) => [5, 15, 25, 35].map((row) => level.isBlocked(i ? 12 : 20, row)))
    const arrays = [position.x, position.y, facing.x, facing.y, energy].map(String)
    return JSON.stringify([entities, state, objects, arrays, doors, score, having(Body), having(p.Behavior)])
  }
  const checkpoints = p.createCheckpoints(behavior, { frames, columns, onRewind })
  return { behavior, checkpoints, columns, onRewind, step, describe, log, trees, living, queries }
}

const COMMANDS = [
  ...'spawn spawn despawn despawnLater detach swap replace pause alarm wind door door mud level'.split(' '),
  ...'order order group grow noise hurt tokens look resent'.split(' '),
]
/** One frame's commands. */
export const anyInput = fc.array(fc.tuple(fc.constantFrom(...COMMANDS), fc.nat(999), fc.nat(999)), { maxLength: 3 })
