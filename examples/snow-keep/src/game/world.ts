import { addEntity, createWorld, query } from 'bitecs'
import type { Vec3 } from 'picket-ai'
import { read, type Vectors, vec, write } from './vectors'

export const STEP = 1 / 60
export const MAX_HEARTS = 3
export const MAX_SNOWBALLS = 4
/** The highest step that anyone can walk up. */
export const STRIDE_HEIGHT = 0.4

export const SIZES = {
  player: { radius: 0.35, height: 1.4 },
  small: { radius: 0.4, height: 1.6 },
  large: { radius: 0.8, height: 2.4 },
  snowball: { radius: 0.16, height: 0 },
  present: { radius: 0.4, height: 0.7 },
}

export type Kind = keyof typeof SIZES
export type Mood = 'calm' | 'searching' | 'chasing' | 'hiding'
export type World = ReturnType<typeof createKeepWorld>

/** Something for the view to mark. */
export interface Happening {
  kind: 'splat' | 'taken' | 'caught'
  at: Vec3
}

const vectors = (): Vectors => ({ x: [], y: [], z: [] })

/** A bitecs world that carries its components: plain arrays, indexed by entity. */
export const createKeepWorld = () =>
  createWorld({
    components: {
      Body: { kind: [] as Kind[], fallSpeed: [] as number[] },
      /** Of the feet. */
      Position: vectors(),
      Velocity: vectors(),
      Facing: vectors(),
      Guard: { mood: [] as Mood[], hits: [] as number[] },
    },
    /** What belongs to no entity. Timers count down, in seconds. */
    state: {
      phase: 'playing' as 'playing' | 'won' | 'lost',
      seconds: 0,
      hearts: MAX_HEARTS,
      snowballs: MAX_SNOWBALLS,
      isGateShut: false,
      safeTimer: 0,
      throwTimer: 0,
    },
    happenings: [] as Happening[],
  })

export function spawn(world: World, kind: Kind, place: Vec3): number {
  const { Body, Position, Velocity, Facing } = world.components
  const entity = addEntity(world, Body)
  Body.kind[entity] = kind
  Body.fallSpeed[entity] = 0
  write(Position, entity, place)
  write(Velocity, entity, vec(0, 0, 0))
  write(Facing, entity, vec(0, 0, 1))
  return entity
}

/** The bodies of some kinds, or of all. */
export function bodies(world: World, ...kinds: Kind[]): number[] {
  const { Body } = world.components
  return Array.from(query(world, [Body])).filter((entity) => kinds.length === 0 || kinds.includes(Body.kind[entity]))
}

export const guardsOf = (world: World): number[] => bodies(world, 'small', 'large')
export const placeOf = (world: World, entity: number): Vec3 => read(world.components.Position, entity)
export const sizeOf = (world: World, entity: number) => SIZES[world.components.Body.kind[entity]]
