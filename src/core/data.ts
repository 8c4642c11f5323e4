/** Plain data, which survives `JSON.stringify` and `JSON.parse` unchanged. */
export type Json = null | boolean | number | string | readonly Json[] | { readonly [name: string]: Json }

/** Flattens an object type, so that the compiler's messages list its fields; `unknown` if it has no fields. */
export type Simplify<T> = [keyof T] extends [never] ? unknown : { [K in keyof T]: T[K] }

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export const isAsync = (value: unknown): boolean => Object(value)[Symbol.toStringTag] === 'AsyncFunction'

/** A list, or an object that is not an instance of a class. */
function isContainer(value: unknown): value is unknown[] | Record<string, unknown> {
  return Array.isArray(value) || (isRecord(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value)))
}

const MAX_DATA_DEPTH = 100

/** Whether a value is plain data. The depth limit also stops at cycles. */
export function isJson(value: unknown, depth = 0): value is Json {
  if (typeof value === 'number') return Number.isFinite(value)
  if (value === null || typeof value === 'boolean' || typeof value === 'string') return true
  if (depth > MAX_DATA_DEPTH || !isContainer(value)) return false
  return (Array.isArray(value) ? Array.from(value) : Object.values(value)).every((item) => isJson(item, depth + 1))
}

/** A frozen deep copy of lists and plain objects, less their undefined fields. Anything else is kept as it is. */
export function frozenCopy<T>(value: T, depth = 0, copies: Map<unknown, unknown> = new Map()): T {
  if (depth > MAX_DATA_DEPTH || !isContainer(value)) return value
  if (copies.has(value)) return copies.get(value) as T
  // A cycle gets the original value, and `isJson` refuses it later.
  copies.set(value, value)
  const copyOf = (item: unknown): unknown => frozenCopy(item, depth + 1, copies)
  const copy = Array.isArray(value)
    ? value.map(copyOf)
    : mapValues(Object.fromEntries(Object.entries(value).filter(([, item]) => item !== undefined)), copyOf)
  copies.set(value, Object.freeze(copy))
  return copy as T
}

export function mapValues<T, U>(
  record: Readonly<Record<string, T>>,
  map: (value: T, name: string) => U,
): Record<string, U> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, map(value, name)]))
}

/** A record's own field, so that a name such as "constructor" finds nothing. */
export function own<T>(record: Readonly<Record<string, T>>, name: string): T | undefined {
  return Object.hasOwn(record, name) ? record[name] : undefined
}
