import { type Accessor, type AccessorMaker, expose, typedAccessor, vectorAccessor } from '../compiler/accessors.js'
import type { Cursor } from '../compiler/machine.js'
import { setConstants } from '../compiler/v8.js'
import { capacityFor, resized } from '../core/arrays.js'
import { isRecord } from '../core/data.js'
import { PicketError, unknownName } from '../core/errors.js'
import type { Agent, NumberArray } from '../core/keys.js'
import { draw } from '../core/random.js'
import { refuseSetting } from '../core/settings.js'
import type { HandleTable } from '../state/handles.js'
import { checkRoom, checkValue, createKey, gameKey, type Key, type KeySpec } from '../state/key.js'
import type { Clock } from './clock.js'

/** Names that `await`, test runners and their printers try on any object. */
const PROBED = /^(then$|asymmetricMatch|nodeType|tagName|hasAttribute|_isMock|inspect$|\$\$|@@)/

/** One world's keys, and the one view through which every agent's leaves see them. */
export class Blackboard {
  readonly keys: Map<string, Key> = new Map()
  readonly view: Agent
  /** The shared keys alone. */
  readonly shared: object
  readonly vectors: WeakSet<object> = new WeakSet()
  /** Each agent's random stream, by entity. */
  streams: Int32Array = new Int32Array(0)

  readonly cursor: Cursor
  readonly handles: HandleTable
  private readonly accessors: AccessorMaker
  private readonly perAgent: Key[] = []
  private readonly fromGame: Key[] = []
  private readonly accessorOf = new Map<Key, Accessor>()
  private readonly viewAccessors = new Map<string, Accessor>()
  private readonly prototypes = new Map<string, object>()

  constructor(schema: unknown, cursor: Cursor, clock: Clock, handles: HandleTable, accessors: AccessorMaker) {
    if (!isRecord(schema)) refuseSetting('blackboard', 'an object of keys', schema)
    this.cursor = cursor
    this.handles = handles
    this.accessors = accessors
    cursor.dt = 0
    this.view = this.strictObject('key', this.keys)
    Object.defineProperties(Object.getPrototypeOf(this.view), {
      entity: { get: () => cursor.entity },
      dt: { get: () => cursor.dt },
      time: { get: () => clock.time },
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

  /** For a parameter that is bound to a key. It stays valid when the key's arrays move. */
  throughView(name: string): Accessor {
    if (!this.viewAccessors.has(name)) this.viewAccessors.set(name, this.accessors.property(this.view, name))
    return this.viewAccessors.get(name)!
  }

  /** One empty object for each way in which a leaf's parameters are bound to keys. */
  prototypeFor(shape: string): object {
    if (!this.prototypes.has(shape)) this.prototypes.set(shape, {})
    return this.prototypes.get(shape)!
  }

  /** A key for a node. Trees share those of equal name, since an agent runs one tree at a time. */
  addLocal({ name, type }: KeySpec): void {
    if (this.keys.has(name)) return
    const key = { ...createKey(name, type, this.cursor), isLocal: true }
    this.keys.set(name, key)
    this.perAgent.push(key)
    this.grow(key)
  }

  /** Throws unless `entity` can become an agent with these values. */
  checkNewAgent(entity: number, values: object | undefined): void {
    for (const key of this.fromGame) checkRoom(key, entity)
    if (values === undefined) return
    if (!isRecord(values)) refuseSetting("an agent's values", 'an object of keys', values)
    for (const name of Object.keys(values)) checkValue(this.key(name), values[name])
  }

  /** Gives a new agent its own stream and every engine-owned key its initial value. */
  initialise(entity: number, stream: number): void {
    if (entity >= this.streams.length) {
      this.streams = resized(this.streams, capacityFor(entity + 1))
      for (const key of this.perAgent) this.grow(key)
    }
    this.streams[entity] = stream
    const visiting = this.cursor.entity
    this.cursor.entity = entity
    for (const key of this.perAgent) this.accessorOf.get(key)!.set(key.type!.initial)
    this.cursor.entity = visiting
  }

  /** Lets go of the objects that a former agent held. */
  release(entity: number): void {
    for (const key of this.perAgent) if (key.kind === 'object') key.columns[0]!.array[entity] = undefined
  }

  read(entity: number, key: Key): unknown {
    const visiting = this.cursor.entity
    this.cursor.entity = entity
    const value = this.accessorOf.get(key)!.get()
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
      this.accessorOf.get(key)!.set(fixed)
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
      key.checkRebind?.(next)
      return [key, next] as const
    })
    for (const [key, next] of changes) {
      key.columns.forEach((column, i) => {
        column.array = next.columns[key.axes ? next.axes!.indexOf(key.axes[i]!) : 0]!.array
      })
      this.link(key)
    }
  }

  private grow(key: Key): void {
    if (key.kind !== 'object')
      for (const column of key.columns) column.array = resized(column.array as NumberArray, this.streams.length)
    this.link(key)
  }

  /** Points the view at the key's present arrays. */
  link(key: Key): void {
    const { name, type, axes, columns } = key
    const replaced = axes && (this.accessorOf.get(key)?.get() as object | undefined)
    columns.forEach((column, i) => {
      setConstants(column.constants, { array: column.array })
      if (!replaced) return
      // A leaf may hold `bb.position` across the spawn that moved the arrays. These slower accessors never go stale.
      expose(replaced, axes[i]!, {
        get: () => column.array[column.at.entity],
        set: (value) => {
          column.array[column.at.entity] = value
        },
      })
    })
    const parts = columns.map(this.accessors.element)
    const accessor = type
      ? typedAccessor(name, type, parts, this.handles)
      : axes
        ? vectorAccessor(axes, parts)
        : parts[0]!
    this.accessorOf.set(key, accessor)
    expose(Object.getPrototypeOf(this.view), name, accessor)
    if (type?.shared) expose(Object.getPrototypeOf(this.shared), name, accessor)
    if (axes) this.vectors.add(accessor.get() as object)
  }

  /** An object whose prototype will hold the keys. Only a name that is not there reaches the proxy behind it. */
  private strictObject<T>(what: string, known: ReadonlyMap<string, Key>): T {
    const refuse = (name: string | symbol): never => {
      throw new PicketError(unknownName(what, String(name), known.keys()))
    }
    const copy = (): object =>
      Object.fromEntries(
        [...known].flatMap(([name, key]) => (key.isLocal ? [] : [[name, this.read(this.cursor.entity, key)]])),
      )
    const fallback = new Proxy(
      {},
      {
        get(plain, name) {
          if (name === 'toJSON' || name === Symbol.for('nodejs.util.inspect.custom')) return copy
          return typeof name === 'symbol' || name in plain || PROBED.test(name)
            ? Reflect.get(plain, name)
            : refuse(name)
        },
        set: (_, name) => refuse(name),
      },
    )
    return Object.create(Object.create(fallback))
  }
}

function partsOf({ axes }: Key, vector: unknown): object {
  // `Object.fromEntries` takes several times as long, and this runs for each vector that `attach` is given.
  const parts: Record<string, unknown> = {}
  for (const axis of axes!) parts[axis] = (vector as Record<string, unknown>)[axis]
  return parts
}

function shapeOf({ axes, isPlain }: Key): string {
  const arrays = isPlain.map((plain) => (plain ? 'a plain array' : 'a typed array'))
  const named = axes?.map((axis, i) => `${axis}: ${arrays[i]}`)
  return named ? `{ ${named.sort().join(', ')} }` : arrays[0]!
}
