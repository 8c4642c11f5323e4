import { addEntity, createWorld } from 'bitecs'
import { createDirector, withToken } from '../../src/director/index.js'
import { createQueries, runQuery } from '../../src/eqs/index.js'
import * as p from '../../src/index.js'
import { createLod } from '../../src/lod/index.js'
import { createNavGrid, createNavigation, face, moveTo, patrol } from '../../src/navigation/index.js'
import { createPerception } from '../../src/perception/index.js'
import { createWalls } from '../../src/spatial/index.js'

const { key, fromKey } = p
const ROUTE = [
  { x: 3, y: 3 },
  { x: 6, y: 3 },
]
const SPOT = {
  version: 1,
  generator: { type: 'circle', radius: 4, points: 12 },
  tests: [
    { type: 'distance', from: { key: 'target' }, score: {} },
    { type: 'random', score: {} },
  ],
}
const tree = p.defineTree(
  'guard',
  p.sequence(
    p.forceSuccess(p.timeLimit({ seconds: 1.5 }, patrol({ route: ROUTE, pause: 0.4 }))),
    p.forceSuccess(runQuery({ query: 'spot', into: 'spots', mode: 'all' })),
    runQuery({ query: 'spot', into: 'goal', mode: 'random75' }),
    moveTo({ target: fromKey('goal') }),
    withToken({ pool: 'melee', wait: true }, p.sequence(face({ target: fromKey('target') }), p.wait({ seconds: 0.3 }))),
  ),
)

/** Every stock system at work, with stimuli always queued and a query usually half done. */
export function stockGame(backend) {
  const world = createWorld()
  const [position, facing] = [0, 1].map(() => ({ x: new Float64Array(16), y: new Float64Array(16) }))
  const blackboard = { target: key.entity(), goal: key.vec2(), spots: key.object(), heard: key.boolean() }
  const behavior = p.createBehaviorSystem(world, {
    blackboard,
    backend,
    onError: (error) => {
      throw error
    },
  })
  const creators = {
    perception: () =>
      createPerception(behavior, {
        position,
        keys: { heard: 'heard' },
        profiles: { guard: { sight: { radius: 9 }, hearing: { range: 30, maxAge: 1 }, damage: {} } },
      }),
    director: () =>
      createDirector(behavior, {
        position,
        aggressive: Infinity,
        pools: { melee: { count: 1, cooldown: 2 } },
        keys: { target: 'target' },
      }),
    lod: () =>
      createLod(behavior, { position, levels: [{ within: 9, interval: 0 }, { interval: 0.2 }], sweepTicks: 3 }),
    queries: () => createQueries(behavior, { position, queries: { spot: SPOT }, budget: 5 }),
    navigation: () =>
      createNavigation(behavior, {
        position,
        facing,
        speed: 6,
        map: createNavGrid(createWalls({ columns: 30, rows: 30, cellSize: 1 })),
      }),
  }
  const systems = Object.fromEntries(Object.entries(creators).map(([name, create]) => [name, create()]))
  const [player, ...guards] = Array.from({ length: 9 }, (_, i) => {
    const entity = addEntity(world)
    position.x[entity] = 8 + i
    position.y[entity] = 8 + (i % 3)
    return entity
  })
  const join = () => {
    systems.director.addTarget(player)
    systems.perception.addTarget(player)
    systems.lod.setViewers([{ x: 8, y: 8 }])
    for (const guard of guards) {
      systems.perception.addPerceiver(guard, 'guard')
      systems.director.addEnemy(guard)
      systems.lod.add(guard)
    }
  }
  for (const guard of guards) behavior.attach(guard, tree)
  join()
  const columns = [position.x, position.y, facing.x, facing.y]
  p.addSnapshotPart(behavior, 'columns', {
    save: () => columns.map((column) => [...column]),
    load: (data) => () => columns.forEach((column, i) => void column.set(data[i])),
  })

  /** A line for each tick, with all that the systems show of their state. */
  const play = (ticks) =>
    Array.from({ length: ticks }, () => {
      const { perception, director, lod, queries, navigation } = systems
      for (const system of [perception, director, lod, behavior, queries, navigation]) system.tick(0.1)
      const turn = Math.round(behavior.time * 10)
      perception.noise({ position: { x: turn % 20, y: 5 }, tag: ['step', '', 'shot'][turn % 3] })
      perception.damage(guards[turn % 8], { source: player, amount: turn })
      const rows = guards.map((guard) => [
        position.x[guard],
        position.y[guard],
        facing.x[guard],
        lod.levelOf(guard),
        behavior.get(guard, 'spots'),
        perception.memoriesOf(guard),
      ])
      return JSON.stringify([queries.pending, director.poolOf(player, 'melee'), rows])
    })
  return { behavior, systems, creators, join, play, guards, position }
}
