// A blackboard with every kind of key and array, and a plain model of it.
import { key, shared } from '../../../src/index.js'

export const MOODS = ['calm', 'angry', 'afraid']
const ROOM = 8

const owned = (type, array, more = {}) => ({ kind: 'number', type, arrays: [array], ...more })
const column = (array, more = {}) => ({ kind: 'number', arrays: [array], ...more })
const group = (arrays, more = {}) => ({
  kind: 'vector',
  axes: Object.keys(arrays),
  arrays: Object.values(arrays),
  ...more,
})

/** A key with a `type` is stored by the engine. Keys that are given the same array share a column. */
export function createKeys() {
  const [singles, doubles] = [() => new Float32Array(ROOM), () => new Float64Array(ROOM)]
  const [bytes, plain] = [() => new Uint8Array(ROOM), () => Array(ROOM).fill(0)]
  const [twin, wideTwin, east, byteTwin] = [singles(), doubles(), singles(), bytes()]
  const options = ['afraid', 'calm', 'angry']
  return {
    f32: owned(key.f32(), singles()),
    f64: owned(key.f64(), doubles()),
    i32: owned(key.i32(), new Int32Array(ROOM)),
    u32: owned(key.u32(), new Uint32Array(ROOM)),
    u16: owned(key.u16(), new Uint16Array(ROOM)),
    u8: owned(key.u8(), bytes()),
    common: owned(shared(key.f32()), singles(), { isShared: true }),
    single: column(twin),
    singleToo: column(twin),
    double: column(wideTwin),
    doubleToo: column(wideTwin),
    east: column(east),
    int32: column(new Int32Array(ROOM)),
    uint32: column(new Uint32Array(ROOM)),
    int16: column(new Int16Array(ROOM)),
    uint16: column(new Uint16Array(ROOM)),
    int8: column(new Int8Array(ROOM)),
    uint8: column(byteTwin, { takesFlags: true }),
    uint8Too: column(byteTwin, { takesFlags: true }),
    clamped: column(new Uint8ClampedArray(ROOM)),
    list: column(plain(), { takesFlags: true }),
    flag: owned(key.boolean(), plain(), { kind: 'boolean' }),
    alarm: owned(shared(key.boolean()), plain(), { kind: 'boolean', isShared: true }),
    mood: owned(key.enum(MOODS), plain(), { kind: 'enum' }),
    temper: owned(key.enum(options), plain(), { kind: 'enum' }),
    target: owned(key.entity(), plain(), { kind: 'entity' }),
    friend: owned(key.entity(), plain(), { kind: 'entity' }),
    goal: group({ x: doubles(), y: doubles() }, { type: key.vec2() }),
    place: group({ x: east, y: singles() }),
    ground: group({ x: singles(), z: singles() }),
    turned: group({ y: singles(), x: singles() }),
    cell: group({ x: new Int16Array(ROOM), y: bytes() }),
    mixed: group({ x: singles(), y: wideTwin }),
    loose: group({ x: plain(), y: plain() }),
    high: group({ x: doubles(), y: doubles(), z: doubles() }, { type: key.vec3() }),
    body: group({ x: singles(), y: singles(), z: singles() }),
    backward: group({ z: singles(), y: singles(), x: singles() }),
  }
}

export const KEYS = createKeys()

export function blackboardOf(keys) {
  const declared = ({ type, axes, arrays }) =>
    type ?? (axes ? Object.fromEntries(axes.map((axis, i) => [axis, arrays[i]])) : arrays[0])
  return Object.fromEntries(Object.entries(keys).map(([name, spec]) => [name, declared(spec)]))
}

/** A key's value as a leaf in code sees it. */
export function load({ axes, arrays, isShared }, entity) {
  const parts = arrays.map((array) => array[isShared ? 0 : entity])
  return axes ? Object.fromEntries(axes.map((axis, i) => [axis, parts[i]])) : parts[0]
}

/** Writes a key as a leaf in code does. */
export function store({ axes, arrays, isShared }, entity, value) {
  for (const [i, array] of arrays.entries()) array[isShared ? 0 : entity] = axes ? value[axes[i]] : value
}
