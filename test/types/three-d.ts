// With `up`, points that come out have three axes. Without it they have two.
import { param, type Vec2, type Vec3 } from 'picket-ai'
import { createDirector } from 'picket-ai/director'
import { type CustomTest, createQueries, customTest, type Queries, type QueryItem } from 'picket-ai/eqs'
import { createPerception, type Perception } from 'picket-ai/perception'
import type { LineOfSight, Walls } from 'picket-ai/spatial'

declare const walls: Walls
declare const flatRay: LineOfSight
declare const flatTest: CustomTest
declare function ray(from: Vec3, to: Vec3, ...ignored: (number | null)[]): boolean
declare function expectType<T>(value: T): void

const world = {}
const position = { x: [0], y: [0], z: [0] }
const profiles = { guard: { sight: { radius: 1 } } }
const pools = { melee: { count: 1 } }
const queries = { here: { version: 1, generator: { type: 'current' } } } as const

const perception = createPerception(world, {
  position,
  up: 'y',
  profiles,
  lineOfSight: (a, b, c, d) => ray(a, b, c, d),
})
expectType<Vec3>(perception.memoriesOf(0)[0]!.position)
expectType<Perception<'guard'>>(perception)
perception.noise({ position: { x: 0, y: 0, z: 0 } })
createPerception(world, { position, up: 'z', profiles, lineOfSight: walls.lineOfSight })
createDirector(world, { position, up: 'y', aggressive: 1, pools, lineOfSight: (from, to) => from.z < to.z })

const above = customTest({
  params: { line: param.number() },
  measure: (item: QueryItem<Vec3>, _, { line }) => item.z > line,
})
const spatial = createQueries(world, {
  position,
  up: 'z',
  queries,
  lineOfSight: ray,
  tests: { above, flatTest, high: (item) => item.z },
})
expectType<Vec3>(spatial.run('here', 0)[0]!)
expectType<Vec3>(spatial.explain('here', 0)[0]!)
expectType<Queries<'here'>>(spatial)

const flat = createPerception(world, { position, profiles, lineOfSight: flatRay })
expectType<Vec2>(flat.memoriesOf(0)[0]!.position)
// @ts-expect-error a flat game's memories have no z
expectType<Vec3>(flat.memoriesOf(0)[0]!.position)
// @ts-expect-error a flat game's ray gets no z
createPerception(world, { position, profiles, lineOfSight: (from) => from.z > 0 })
// @ts-expect-error nor does its test
createQueries(world, { position, queries, tests: { high: (item) => item.z } })

export interface OwnItem extends QueryItem {
  readonly label: string
}
