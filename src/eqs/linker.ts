import { PicketError } from '../core/errors.js'
import { lookUp } from '../core/settings.js'
import type { PathMap } from '../navigation/path-map.js'
import type { Pathfinder } from '../navigation/pathfinder.js'
import type { IndexedSet } from '../spatial/entity-sets.js'
import { KeyLocation } from '../spatial/locations.js'
import type { Plane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import type { SightRay } from '../spatial/sight-ray.js'
import type { Queue, SystemContext } from '../system/index.js'
import type { ParameterizedTest } from './api.js'
import { isSetContext } from './fields.js'
import type { ItemList } from './item-list.js'
import { Neighbours } from './neighbours.js'
import type { Context, Heading } from './query.js'

/** What one world offers its queries. */
export interface Environment {
  readonly context: SystemContext
  readonly position: Plane
  readonly facing: Plane | undefined
  readonly ray: SightRay | undefined
  readonly eyeHeight: number
  readonly targetHeight: number
  readonly pathfinder: Pathfinder | undefined
  /** Those of the path tests. */
  readonly radii: Set<number>
  readonly sets: ReadonlyMap<string, IndexedSet>
  readonly tests: ReadonlyMap<string, ParameterizedTest>
  /** The one random stream. */
  readonly stream: Int32Array
  /** Counts `tick`, `run` and `explain`, so that no set's index outlives the call that built it. */
  calls: number
}

/** What generators and tests read and write while a query runs. */
export interface QueryState {
  readonly querier: number
  readonly contexts: readonly ItemList[]
  readonly items: ItemList
  readonly centres: Queue
  /** The item being tested, and the member of the test's context that it is measured against. */
  readonly item: Point
  readonly itemEntity: number | null
  readonly member: Point
  readonly itemIndex: number
  readonly memberIndex: number
  value: number
}

/** Adds a context's places to a list. False if it should have one and has none, which leaves the query without items. */
export type ContextReader = (querier: number, into: ItemList) => boolean

/** Gives the generator and the tests of one query what they need of the environment, or refuses the query. */
export class Linker {
  readonly environment: Environment
  readonly contexts: ContextReader[] = []
  readsKeys = false
  /** How many of the query's tests have a flood. */
  floods = 0
  /** Set if the items are a context's own places, in its order. */
  itemContext: Context | undefined
  private readonly indices = new Map<string, number>()

  constructor(environment: Environment) {
    this.environment = environment
  }

  /** Registers a context, and returns its index in `QueryState.contexts`. */
  context(context: Context | Heading): number {
    const id = JSON.stringify(context)
    if (!this.indices.has(id)) this.indices.set(id, this.contexts.push(this.readerOf(context)) - 1)
    return this.indices.get(id)!
  }

  /** Returns a function that writes the unit direction from a point toward the heading, or zeros if it has none. */
  heading(heading: Heading, over: 'ground' | 'space'): (run: QueryState, from: Point, into: Point) => void {
    const context = this.context(heading)
    const isPlace = heading !== 'facing'
    const isLevel = over === 'ground'
    return (run, from, into) => {
      run.contexts[context]!.read(0, into)
      if (isPlace) {
        into.x -= from.x
        into.y -= from.y
        into.height -= from.height
      }
      if (isLevel) into.height = 0
      const length = Math.sqrt(into.x * into.x + into.y * into.y + into.height * into.height)
      into.x = length > 0 ? into.x / length : 0
      into.y = length > 0 ? into.y / length : 0
      into.height = length > 0 ? into.height / length : 0
    }
  }

  /** Returns a function that gives the entity at one of a context's places, or null. A key is read as it is now. */
  entityIn(context: Context): (run: QueryState, member: number) => number | null {
    if (context === 'querier') return (run) => run.querier
    if (isSetContext(context)) {
      const index = this.context(context)
      return (run, member) => run.contexts[index]!.entityAt(member)
    }
    const key = this.keyLocation(context.key)
    return (run) => {
      const entity = key.entityOf(run.querier)
      return entity < 0 ? null : entity
    }
  }

  neighbours(set: string, radius: number): Neighbours {
    return new Neighbours(lookUp('set', set, this.environment.sets), radius, this.environment)
  }

  ray(): SightRay {
    return this.environment.ray ?? missingOption('lineOfSight')
  }

  pathfinder(): Pathfinder {
    return this.environment.pathfinder ?? missingOption('map')
  }

  /** Returns a function that gives a path test its map, which `setMap` may replace. */
  pathMap(radius = 0): () => PathMap {
    const pathfinder = this.pathfinder()
    const body = { radius }
    this.environment.radii.add(radius)
    pathfinder.maps.forRadius(body).prepare()
    return () => pathfinder.maps.forRadius(body)
  }

  private readerOf(context: Context | Heading): ContextReader {
    const { position, facing } = this.environment
    const point = new Point()
    if (isSetContext(context)) {
      const members = this.neighbours(context.set, context.radius ?? Infinity)
      return (querier, into) => {
        if (!position.read(querier, point)) return false
        members.gather(point, querier, into)
        return true
      }
    }
    const source =
      context === 'querier'
        ? position
        : context === 'facing'
          ? (facing ?? missingOption('facing'))
          : this.keyLocation(context.key)
    return (querier, into) => {
      if (!source.read(querier, point)) return false
      into.add(point)
      return true
    }
  }

  private keyLocation(name: string): KeyLocation {
    const { context, position } = this.environment
    this.readsKeys = true
    return new KeyLocation(context.key(name), position, context.entities)
  }
}

function missingOption(option: string): never {
  throw new PicketError(`it needs the option "${option}" of createQueries`)
}
