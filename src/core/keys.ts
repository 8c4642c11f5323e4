import type { Json } from './data.js'
import { describe, PicketError } from './errors.js'
import type { Vec2, Vec3 } from './math.js'

/** What every blackboard view offers besides its keys. */
export interface Agent {
  readonly entity: number
  /** The tick's length in seconds; with a tick interval, the time since this agent's last turn. */
  readonly dt: number
  /** The system's clock: the sum of every `dt` so far. */
  readonly time: number
  /** The next number in [0, 1) from this agent's own stream. */
  random(): number
}

export type NumberArray =
  | Float64Array
  | Float32Array
  | Int32Array
  | Uint32Array
  | Int16Array
  | Uint16Array
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray

export type NumberArrayType = new (length: number) => NumberArray

/** One of a game's own arrays, indexed by entity id. */
export type Column = NumberArray | unknown[]

/** `unknown` is a game's plain array, which may hold anything. */
export type KeyKind = 'number' | 'boolean' | 'enum' | 'vector' | 'entity' | 'object' | 'unknown'

export const KIND_NAMES: Record<KeyKind, string> = {
  number: 'a number',
  boolean: 'a boolean',
  enum: 'an enum',
  vector: 'a vector',
  entity: 'an entity',
  object: 'an object',
  unknown: 'anything',
}

/** A game's plain array can serve as any kind but an entity key, since it is not cleared on a despawn. */
export function canHold(kind: KeyKind, wanted: KeyKind): boolean {
  return kind === wanted || (kind === 'unknown' && wanted !== 'entity')
}

/** How an object key goes into a snapshot and comes back. */
export interface ObjectCodec<T> {
  save(value: T): Json
  load(data: Json): T
}

/** A key whose storage the engine owns. `key` makes them. */
export interface KeyType<T = unknown, Shared extends boolean = boolean> {
  readonly kind: KeyKind
  readonly initial: T
  readonly shared: Shared
  /** @internal Absent for objects, which live in a plain array. */
  readonly storage?: NumberArrayType
  /** @internal */
  readonly axes?: readonly string[]
  /** @internal */
  readonly options?: readonly string[]
  /** @internal */
  readonly codec?: ObjectCodec<unknown> | 'transient'
}

/** Only `object` takes a component that is typed by an interface. Its fields are checked when a system is made. */
type ColumnGroup = object

/** Key names, each with a `key.*` type, a game's column, or a group of columns such as `{ x, y }`. */
export type BlackboardSchema = Readonly<Record<string, KeyType | Column | ColumnGroup>>

type ItemOf<C> = C extends NumberArray ? number : C extends readonly (infer T)[] ? T : never
type ValueOf<D> = D extends Column
  ? ItemOf<D>
  : D extends KeyType<infer T>
    ? T
    : { -readonly [A in keyof D]: ItemOf<D[A]> }

export type Values<S> = { -readonly [K in keyof S]: ValueOf<S[K]> }
/** One entity's keys, as its leaves see them. */
export type View<S> = Agent & Values<S>
export type SharedValues<S> = Values<{ [K in keyof S as S[K] extends KeyType<unknown, true> ? K : never]: S[K] }>
export type GameColumns<S> = {
  [K in keyof S as S[K] extends KeyType ? never : K]?: S[K] extends Column ? Column : { [A in keyof S[K]]: Column }
}

type NumberKey = (initial?: number) => KeyType<number, false>

interface KeyTypes {
  f64: NumberKey
  f32: NumberKey
  i32: NumberKey
  u32: NumberKey
  u16: NumberKey
  u8: NumberKey
  boolean(initial?: boolean): KeyType<boolean, false>
  /** One of up to 256 names. It starts as the first. */
  enum<const T extends string>(options: readonly T[], initial?: NoInfer<T>): KeyType<T, false>
  vec2(initial?: Vec2): KeyType<Vec2, false>
  vec3(initial?: Vec3): KeyType<Vec3, false>
  /** An entity id, or null. It reads as null once that entity is removed. */
  entity(): KeyType<number | null, false>
  /** Any value. Snapshots hold plain data; for anything else give a codec, or `'transient'` to leave it out. */
  object<T>(codec?: ObjectCodec<T> | 'transient'): KeyType<T | undefined, false>
}

function owned<T>(type: Omit<KeyType<T, false>, 'shared'>): KeyType<T, false> {
  return Object.freeze({ ...type, shared: false })
}

function numberKey(storage: NumberArrayType): NumberKey {
  return (initial = 0) => owned({ kind: 'number', storage, initial })
}

function enumKey<T extends string>(options: readonly T[], initial?: T): KeyType<T, false> {
  if (
    !Array.isArray(options) ||
    options.length === 0 ||
    options.length > 256 ||
    new Set(options).size < options.length
  ) {
    throw new PicketError(`key.enum needs 1 to 256 different names, got ${describe(options)}`)
  }
  if (initial !== undefined && !options.includes(initial)) {
    throw new PicketError(`key.enum must start as one of its names, got ${describe(initial)}`)
  }
  return owned({ kind: 'enum', storage: Uint8Array, options: [...options], initial: initial ?? options[0]! })
}

/** Types for the keys that the engine stores. */
export const key: KeyTypes = {
  f64: numberKey(Float64Array),
  f32: numberKey(Float32Array),
  i32: numberKey(Int32Array),
  u32: numberKey(Uint32Array),
  u16: numberKey(Uint16Array),
  u8: numberKey(Uint8Array),
  boolean: (initial = false) => owned({ kind: 'boolean', storage: Uint8Array, initial }),
  enum: enumKey,
  vec2: ({ x, y } = { x: 0, y: 0 }) =>
    owned({ kind: 'vector', storage: Float64Array, axes: ['x', 'y'], initial: { x, y } }),
  vec3: ({ x, y, z } = { x: 0, y: 0, z: 0 }) =>
    owned({ kind: 'vector', storage: Float64Array, axes: ['x', 'y', 'z'], initial: { x, y, z } }),
  entity: () => owned<number | null>({ kind: 'entity', storage: Float64Array, initial: null }),
  object: (codec) => owned({ kind: 'object', initial: undefined, codec: codec as KeyType['codec'] }),
}

export function isKeyType(value: unknown): value is KeyType {
  return typeof (value as KeyType | undefined)?.kind === 'string' && typeof (value as KeyType).shared === 'boolean'
}

/** Makes a key one value for all agents. */
export function shared<T>(type: KeyType<T, false>): KeyType<T, true> {
  if (!isKeyType(type)) throw new PicketError(`shared() takes a type such as key.f32(), got ${describe(type)}`)
  return Object.freeze({ ...type, shared: true })
}
