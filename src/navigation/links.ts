// What navigation knows of off-mesh links. The code that crosses them comes with the navmesh.
import type { Plane } from '../spatial/plane.js'
import type { Point } from '../spatial/point.js'
import type { SystemAgents, Table } from '../system/index.js'
import type { LinkCrossing, LinkKind, NavigationOptions } from './api.js'
import type { MapSet, PathMap } from './path-map.js'

/** A walker on a link. Its track leads from where it set out, by `from`, to `to`. */
export const CROSSING = {
  link: 'number',
  stage: { max: 3 },
  speed: 'number',
  radius: 'number',
  /** Seconds along the track. */
  elapsed: 'number',
  /** Seconds for which it has been overdue, or left hanging by the game. */
  waited: 'number',
  /** 1 once the order that it set out on has ended. */
  isAborted: { max: 1 },
  /** How far a body's position is above its feet. */
  offset: 'number',
  /** Where it set out, `from`, `to`, and where it was after the last step. */
  points: { repeat: 4, of: { x: 'number', y: 'number', height: 'number' } },
} as const

/** Maps that have off-mesh links. */
export interface LinkedMaps extends MapSet {
  createCrossings(host: CrossingsHost): Crossings
}

export function crossingsOn(maps: MapSet, host: CrossingsHost | undefined): Crossings | undefined {
  return host && (maps as Partial<LinkedMaps>).createCrossings?.(host)
}

/** What the crossings work on. */
export interface CrossingsHost {
  /** Its fields are `CROSSING`. */
  readonly table: Table
  readonly walkers: Table
  readonly agents: SystemAgents
  readonly position: Plane
  readonly velocity: Plane | undefined
  readonly onLink: NavigationOptions['onLink']
  /** The walker is back on the floor, or `isStuck` short of it. */
  land(row: number, isStuck: boolean): void
}

/** Takes walkers across off-mesh links. Those who are on one have `Flag.Crossing`. */
export interface Crossings {
  /** Starts a walker on its `linkAhead`, whose start is its next corner. */
  begin(row: number, map: PathMap): void
  step(row: number, clock: { readonly dt: number }): void
  /** Offers the game the crossings that have begun. */
  announce(): void
  noteAbort(entity: number): void
  readLanding(entity: number, into: Point): void
  kindOf(entity: number): LinkKind
  describe(entity: number): LinkCrossing | undefined
  /** For a crossing that the game has taken over. */
  handBack(entity: number): void
  /** Puts a walker down at the far end, at once. */
  cutShort(entity: number): void
}
