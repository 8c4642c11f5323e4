import { type Cursor, setConstants } from '../compiler/machine.js'
import { isRecord } from '../core/data.js'
import { describe, PicketError, unknownName } from '../core/errors.js'
import { type Agent, type KeyKind, type KeyType, key as keyTypes, type NumberArray } from '../core/keys.js'
import { draw } from '../core/random.js'
import { type Cell, type CellMaker, expose, typedCell, vectorCell } from './cells.js'
import type { EntityRefs } from './entity-refs.js'
import { capacityFor, resized } from './grow.js'
import { checkRoom, checkValue, createKey, gameKey, type Key } from './key.js'

/** Names that tools such as `await` and `JSON.stringify` try on any object. */
const PROBED = ['then', 'toJSON']

const LOCAL_TYPES: Partial<Record<KeyKind, () => KeyType>> = {
  number: keyTypes.f64,
  boolean: keyTypes.boolean,
  vector: keyTypes.vec2,
  entity: keyTypes.entity,
  object: keyTypes.object,
}

/** One world's keys, and the one view through which every agent's leaves see them. */
export class Blackboard {
  readonly keys: Map<string, Key> = new Map()
  readonly view: Agent
  /** The shared keys alone. */
  readonly shared: object
  /** Each agent's random stream, by entity. */
  streams: Int32Array = new Int32Array(0)

  readonly cursor: Cursor
  readonly refs: EntityRefs
  readonly cells: CellMaker
  private readonly perAgent: Key[] = []
  private readonly fromGame: Key[] = []
  private readonly cellOf = new Map<Key, Cell>()
  private readonly vectorsOf = new Map<Key, object[]>()

  constructor(schema: unknown, cursor: Cursor, refs: EntityRefs, cells: CellMaker) {
    if (!isRecord(schema)) throw new PicketError(`blackboard must be an object of keys, got ${describe(schema)}`)
    this.cursor = cursor
    this.refs = refs
    this.cells = cells
    this.view = this.strictObject('key', this.keys)
    Object.defineProperties(Object.getPrototypeOf(this.view), {
      entity: { get: () => cursor.entity },
      dt: { get: () => cursor.dt },
      time: { get: () => cursor.time },
      random: { value: () => draw(this.streams, cursor.entity) },
    })
    const sharedKeys = new Map<string, Key>()
    this.shared = this.strictObject('shared key', sharedKeys)

    for (const [name, declared] of Object.entries(schema)) {
      const key = createKey(name, declared, cursor)
      this.keys.set(name, key)
      this.link(key)
      if (!key.type) this.fromGame.push(key)
      else if (!key.type.shared) this.perAgent.push(key)
      else {
        sharedKeys.set(name, key)
        this.write(0, key, key.type.initial)
      }
    }
  }

  key(name: string): Key {
    const key = this.keys.get(name)
    if (!key) throw new PicketError(unknownName('key', name, this.keys.keys()))
    return key
  }

  /** A key for a node. Trees share those of equal name, since an agent runs one tree at a time. */
  local(name: string, kind: KeyKind): Key {
    const known = this.keys.get(name)
    if (known) return known
    const key = { ...createKey(name, LOCAL_TYPES[kind]!(), this.cursor), isLocal: true }
    this.keys.set(name, key)
    this.perAgent.push(key)
    this.grow(this.streams.length, [key])
    if (kind === 'object') this.link(key)
    return key
  }

  /** Whether a value is one of the reused objects through which vector keys are seen. */
  isVector(value: unknown): value is object {
    return [...this.vectorsOf.values()].some((vectors) => vectors.includes(value as object))
  }

  /** Throws unless `entity` can become an agent with these values. */
  checkAdmission(entity: number, values: object | undefined): void {
    for (const key of this.fromGame) checkRoom(key, entity)
    if (values === undefined) return
    if (!isRecord(values)) throw new PicketError(`an agent's values must be an object of keys, got ${describe(values)}`)
    for (const name of Object.keys(values)) checkValue(this.key(name), values[name])
  }

  /** Gives a new agent its own stream and every engine-owned key its initial value. */
  admit(entity: number, stream: number): void {
    if (entity >= this.streams.length) {
      this.streams = resized(this.streams, capacityFor(entity + 1))
      this.grow(this.streams.length, this.perAgent)
    }
    this.streams[entity] = stream
    const visiting = this.cursor.entity
    this.cursor.entity = entity
    for (const key of this.perAgent) this.cellOf.get(key)!.set(key.type!.initial)
    this.cursor.entity = visiting
  }

  /** Lets go of the objects that a former agent held. */
  release(entity: number): void {
    for (const key of this.perAgent) if (key.kind === 'object') key.lanes[0]!.column[entity] = undefined
  }

  read(entity: number, key: Key): unknown {
    const visiting = this.cursor.entity
    this.cursor.entity = entity
    const value = this.cellOf.get(key)!.get()
    const copy = key.kind === 'vector' ? { ...(value as object) } : value
    this.cursor.entity = visiting
    return copy
  }

  write(entity: number, key: Key, value: unknown): void {
    // A vector may be a live view, which would follow the cursor.
    const fixed = key.kind === 'vector' && value !== key.type?.initial ? partsOf(key, value) : value
    const visiting = this.cursor.entity
    this.cursor.entity = entity
    try {
      this.cellOf.get(key)!.set(fixed)
    } finally {
      this.cursor.entity = visiting
    }
  }

  rebind(columns: object, highestEntity: number): void {
    const changes = Object.entries(columns).map(([name, declared]) => {
      const key = this.key(name)
      if (key.type) throw new PicketError(`key "${name}" belongs to the engine, and cannot be rebound`)
      const next = gameKey(name, declared, this.cursor)
      if (shapeOf(next) !== shapeOf(key))
        throw new PicketError(`key "${name}" is ${shapeOf(key)}, and cannot become ${shapeOf(next)}`)
      checkRoom(next, highestEntity)
      return [key, next] as const
    })
    for (const [key, next] of changes) {
      key.lanes.forEach((lane, i) => {
        lane.column = next.lanes[key.axes ? next.axes!.indexOf(key.axes[i]!) : 0]!.column
      })
      this.link(key)
    }
  }

  private grow(capacity: number, keys: readonly Key[]): void {
    for (const key of keys) {
      if (key.kind === 'object') continue
      for (const lane of key.lanes) lane.column = resized(lane.column as NumberArray, capacity)
      this.link(key)
    }
  }

  /** Points the view at the key's present columns. */
  link(key: Key): void {
    for (const { constants, column } of key.lanes) setConstants(constants, { column })
    const parts = key.lanes.map(this.cells.element)
    const cell = key.type
      ? typedCell(key.name, key.type, parts, this.refs)
      : key.axes
        ? vectorCell(key.axes, parts)
        : parts[0]!
    this.cellOf.set(key, cell)
    expose(Object.getPrototypeOf(this.view), key.name, cell)
    if (key.type?.shared) expose(Object.getPrototypeOf(this.shared), key.name, cell)
    if (!key.axes) return
    // A leaf may hold `bb.position` across the spawn that made the columns move.
    const earlier = this.vectorsOf.get(key) ?? []
    for (const vector of earlier) for (const [i, axis] of key.axes.entries()) expose(vector, axis, parts[i]!)
    this.vectorsOf.set(key, [...earlier, cell.get() as object])
  }

  /** An object whose prototype will hold the keys. Only a name that is not there reaches the proxy behind it. */
  private strictObject<T>(what: string, known: ReadonlyMap<string, Key>): T {
    const refuse = (name: string | symbol): never => {
      throw new PicketError(unknownName(what, String(name), known.keys()))
    }
    const backstop = new Proxy(
      {},
      {
        get: (plain, name) =>
          typeof name === 'symbol' || name in plain || PROBED.includes(name) ? Reflect.get(plain, name) : refuse(name),
        set: (_, name) => refuse(name),
      },
    )
    return Object.create(Object.create(backstop))
  }
}

function partsOf({ axes }: Key, vector: unknown): object {
  return Object.fromEntries(axes!.map((axis) => [axis, (vector as Record<string, unknown>)[axis]]))
}

function shapeOf({ axes, lanes }: Key): string {
  const arrays = lanes.map(({ column }) => (Array.isArray(column) ? 'a plain array' : 'a typed array'))
  return axes
    ? `{ ${axes
        .map((axis, i) => `${axis}: ${arrays[i]}`)
        .sort()
        .join(', ')} }`
    : arrays[0]!
}
