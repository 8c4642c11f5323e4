// The rules of docs/expressions.md, with no thought for speed. It walks the data that programs.ts makes.
// A number is `{ parts, isWide }`, and a vector has `axes` too. Booleans, enums and entities are plain values.
import { Status } from '../../../src/index.js'
import { load, store } from './keys.js'

const { fround } = Math
const LARGEST = 3.4028234663852886e38
const RANGES = new Map([
  [Int8Array, [-128, 127]],
  [Uint8Array, [0, 255]],
  [Uint8ClampedArray, [0, 255]],
  [Int16Array, [-32768, 32767]],
  [Uint16Array, [0, 65535]],
  [Int32Array, [-(2 ** 31), 2 ** 31 - 1]],
  [Uint32Array, [0, 2 ** 32 - 1]],
])
const isWideArray = (array) => [Array, Float64Array, Int32Array, Uint32Array].includes(array.constructor)

/** A number that takes the precision of what it meets. */
const untyped = (x) => ({ parts: [x], isWide: false, isUntyped: [true] })
const numeric = (parts, isWide, axes?) => ({ parts, isWide, axes, isUntyped: parts.map(() => false) })
const roundingFor = (values) => (values.some(({ isWide }) => isWide) ? (x) => x : fround)
const asNumber = (value) => (typeof value === 'boolean' ? untyped(Number(value)) : value)

/** For each of `axes`, the index of the value's part that goes with it. */
function matching(value, axes) {
  if (!value.axes) return axes.map(() => 0)
  if (axes.every((axis) => value.axes.includes(axis))) return axes.map((axis) => value.axes.indexOf(axis))
  return axes.map((axis) => value.axes.indexOf(value.axes.toSorted()[axes.toSorted().indexOf(axis)]))
}

/** Applies `work` axis by axis. It gets `r`, which rounds to the precision of the operation. */
function byAxis(values, work, r = roundingFor(values)) {
  const { axes } = values.find((value) => value.axes) ?? {}
  const columns = values.map((value) => matching(value, axes ?? ['']).map((i) => r(value.parts[i])))
  const parts = columns[0].map((_, i) => r(work(r, ...columns.map((column) => column[i]))))
  return numeric(parts, r !== fround, axes)
}

const ARITHMETIC = {
  '+': (_, a, b) => a + b,
  '-': (_, a, b) => a - b,
  '*': (_, a, b) => a * b,
  '/': (_, a, b) => a / b,
  '%': (_, a, b) => a % b,
}
const ORDER = { '<': (a, b) => a < b, '<=': (a, b) => a <= b, '>': (a, b) => a > b, '>=': (a, b) => a >= b }
const apply = (operator, a, b) => byAxis([a, b], ARITHMETIC[operator])

function sine(r, angle) {
  const halfTurns = Math.floor(r(r(angle / r(Math.PI)) + 0.5))
  const x = r(angle - r(halfTurns * r(Math.PI)))
  let series = 1
  for (let n = r === fround ? 13 : 21; n > 1; n -= 2) series = r(1 - r(series * r(r(x * x) * r(1 / (n * (n - 1))))))
  const value = Math.min(Math.max(r(x * series), -1), 1)
  return Math.floor(halfTurns / 2) === halfTurns / 2 ? value : -value
}

function dot(a, b) {
  const { parts, isWide } = apply('*', a, b)
  return numeric([parts.reduce((sum, part) => roundingFor([a, b])(sum + part))], isWide)
}

const each =
  (work) =>
  (...values) =>
    byAxis(values, work)
const length = (v) => (v.axes ? MATHS.sqrt(dot(v, v)) : MATHS.abs(v))
const offset = (from, to) => byAxis([from, to], (_, a, b) => b - a)
const vector = (...values) => ({
  axes: ['x', 'y', 'z'].slice(0, values.length),
  parts: values.map(({ parts }) => parts[0]),
  isUntyped: values.map(({ isUntyped }) => isUntyped[0]),
  isWide: values.some(({ isWide }) => isWide),
})

export const MATHS = {
  ...Object.fromEntries(
    ['abs', 'floor', 'ceil', 'sqrt', 'min', 'max'].map((name) => [name, each((_, ...xs) => Math[name](...xs))]),
  ),
  sin: each(sine),
  cos: each((r, x) => sine(r, r(x + r(Math.PI / 2)))),
  round: each((r, x) => Math.floor(r(x + 0.5))),
  clamp: each((_, x, low, high) => Math.min(Math.max(x, low), high)),
  lerp: each((r, a, b, t) => a + r(r(b - a) * t)),
  fround: (value) => byAxis([value], (_, x) => x, fround),
  vec2: vector,
  vec3: vector,
  dot,
  length,
  distance: (a, b) => length(offset(a, b)),
  normalize: (v) => byAxis([v, length(v)], (_, x, size) => (size === 0 ? 0 : x / size)),
  moveToward(from, to, step) {
    const r = roundingFor([from, to, step])
    const size = length(byAxis([from, to], (_, a, b) => b - a, r))
    return byAxis([from, to, step, size], (_, a, b, by, far) =>
      far <= Math.max(by, 0) ? b : a + r(r(b - a) * r(by / far)),
    )
  },
}

function isEqual(a, b) {
  // The enum of an empty entity is undefined.
  if (!a?.parts && !b?.parts) return a === b && a !== undefined
  return byAxis([asNumber(a), asNumber(b)], (_, x, y) => Number(x === y)).parts.every(Boolean)
}

function isTrue(value) {
  if (typeof value === 'boolean') return value
  return value?.parts ? Boolean(value.parts[0]) : value !== null
}

/** `taken`, with the axes of `yes` and the precision that both give it. */
function choose(taken, yes, no) {
  if (!taken?.parts) return taken
  const { axes } = yes
  const [at, atNo] = [taken, no].map((value) => matching(value, axes ?? ['']))
  const isUntyped = yes.isUntyped.map((is, i) => is && no.isUntyped[atNo[i]])
  const parts = at.map((from, i) => (isUntyped[i] ? taken.parts[from] : roundingFor([yes, no])(taken.parts[from])))
  return { parts, axes, isUntyped, isWide: yes.isWide || no.isWide }
}

/** One run of one leaf. `game` has the model's `keys`, its `agents` and its `functions`. */
export class Evaluator {
  variables = new Map()
  /** Set while a branch that is not taken is walked for its precision. */
  isSkipping = false

  constructor(game, view, params = {}) {
    Object.assign(this, { game, view, params })
  }

  check(term) {
    return isTrue(this.value(term))
  }

  act(statement) {
    return this.run(statement) ?? Status.Success
  }

  /** An expression as a parameter with these settings. */
  parameter(term, { min = -LARGEST, max = LARGEST, integer }) {
    const value = this.value(term)
    const x = Number.isNaN(value.parts[0]) ? 0 : value.parts[0]
    return { ...value, parts: [Math.min(Math.max(integer ? Math.floor(x) : x, min), max)] }
  }

  run(statement) {
    const [is, a, b, c] = statement
    if (is === 'block') {
      for (const inner of statement.slice(1)) {
        const status = this.run(inner)
        if (status !== undefined) return status
      }
    } else if (is === 'if') return this.branch(this.check(a), b, c ?? ['block'])
    else if (is === 'return') {
      const value = a ? this.value(a) : true
      return value.status ?? (value ? Status.Success : Status.Failure)
    } else if (is === 'let' || is === 'const') this.variables.set(a, this.value(b))
    else if (is === 'call') this.value(statement)
    else if (is === '=') this.assign(a, this.value(b))
    else this.assign(a, apply(is[0], this.value(a), b ? this.value(b) : untyped(1)))
  }

  /** After an `if`, a variable is as a choice between what the sides that go on would leave in it. */
  branch(holds, yes, no) {
    const before = [...this.variables]
    const other = Object.assign(new Evaluator(this.game, this.view, this.params), { isSkipping: true })
    other.variables = new Map(before)
    const otherReturns = other.run(holds ? no : yes) !== undefined
    const status = this.run(holds ? yes : no)
    if (otherReturns) return status
    if (status !== undefined) {
      if (!this.isSkipping) return status
      this.variables = other.variables
      return
    }
    for (const [name] of before) {
      const [taken, skipped] = [this, other].map(({ variables }) => variables.get(name))
      if (taken !== skipped) this.variables.set(name, choose(taken, ...(holds ? [taken, skipped] : [skipped, taken])))
    }
  }

  assign(target, value) {
    const [name, axis] = target[0] === 'member' ? [target[1][1], target[2]] : [target[1]]
    if (this.variables.has(name)) return this.variables.set(name, reassigned(this.variables.get(name), axis, value))
    if (this.isSkipping) return
    const spec = this.game.keys[this.params[name]?.key ?? name]
    const { entity } = this.view
    if (spec.kind !== 'number' && spec.kind !== 'vector') return value === undefined || store(spec, entity, value)
    if (typeof value === 'boolean') return store(spec, entity, value)
    const from = matching(value, spec.axes ?? [''])
    for (const [i, array] of spec.arrays.entries()) {
      const x = value.parts[from[i]]
      const [low, high] = RANGES.get(array.constructor) ?? []
      if (Number.isNaN(x) || (axis && spec.axes[i] !== axis)) continue
      array[spec.isShared ? 0 : entity] = high ? Math.trunc(Math.min(Math.max(x, low), high)) : x
    }
  }

  read(name, entity) {
    const spec = this.game.keys[name]
    const { kind, arrays, axes } = spec
    const isEmpty = entity === null || (spec.type && !this.game.agents.includes(entity))
    if (kind !== 'number' && kind !== 'vector')
      return isEmpty ? { boolean: false, entity: null }[kind] : load(spec, entity)
    const parts = arrays.map((array) => (isEmpty ? Number.NaN : Number(array[spec.isShared ? 0 : entity])))
    return numeric(parts, arrays.some(isWideArray), axes)
  }

  named(name) {
    const { view, variables, params } = this
    if (variables.has(name)) return variables.get(name)
    if (name in params) {
      const given = params[name]
      if (given.term) return new Evaluator(this.game, view).within(this).parameter(given.term, given.declared)
      return given.key ? this.read(given.key, view.entity) : typeof given === 'number' ? untyped(given) : given
    }
    if (name in this.game.keys) return this.read(name, view.entity)
    if (name.replace('Status.', '') in Status) return { status: Status[name.replace('Status.', '')] }
    const [PI, dt, time] = [untyped(Math.PI), untyped(view.dt), numeric([view.time], true)]
    return { PI, dt, time, Infinity: untyped(Infinity), true: true, false: false, null: null, entity: view.entity }[
      name
    ]
  }

  within({ isSkipping }) {
    return Object.assign(this, { isSkipping })
  }

  skipped(term) {
    const was = this.isSkipping
    this.isSkipping = true
    const value = this.value(term)
    this.isSkipping = was
    return value
  }

  call(name, args) {
    if (name === 'random')
      return numeric([this.isSkipping ? 0 : Math.floor(this.view.random() * 2 ** 24) / 2 ** 24], false)
    if (name in MATHS) return MATHS[name](...args)
    const plain = args.map((arg) => (arg?.parts ? arg.parts[0] : arg))
    const result = this.isSkipping
      ? name === 'isOdd'
        ? false
        : 0
      : this.game.functions[name](this.view.entity, ...plain)
    return typeof result === 'number' ? untyped(result) : result
  }

  value(term) {
    const [is, a, b, c] = term
    if (is === 'number') return untyped(a)
    if (is === 'string') return a
    if (is === 'name') return this.named(a)
    if (is === 'call')
      return this.call(
        a,
        term.slice(2).map((arg) => this.value(arg)),
      )
    if (is === 'choice') {
      if (this.check(a)) {
        const yes = this.value(b)
        return choose(yes, yes, this.skipped(c))
      }
      const no = this.value(c)
      return choose(no, this.skipped(b), no)
    }
    if (is === 'member') {
      // One axis of a key has the precision of its own column.
      const key = a[0] === 'name' ? (this.params[a[1]]?.key ?? a[1]) : a[0] === 'member' && a[2]
      const spec = this.game.keys[key]
      const object = this.value(a)
      if (!object?.axes) return this.read(b, object)
      const i = object.axes.indexOf(b)
      const isWide = spec ? isWideArray(spec.arrays[i]) : object.isWide
      return { parts: [object.parts[i]], isUntyped: [object.isUntyped[i]], isWide }
    }
    if (is === 'unary') {
      if (a === '!') return !this.check(b)
      const operand = this.value(b)
      return a === '+' ? operand : { ...operand, parts: operand.parts.map((x) => -x) }
    }
    if (a === '&&') return this.check(b) && this.check(c)
    if (a === '||') return this.check(b) || this.check(c)
    const [left, right] = [this.value(b), this.value(c)]
    if (a in ARITHMETIC) return apply(a, left, right)
    if (a in ORDER) return byAxis([left, right], (_, x, y) => Number(ORDER[a](x, y))).parts[0] === 1
    return isEqual(left, right) === (a[0] === '=')
  }
}

/** A variable keeps its axes, and takes the precision of what it is given. */
function reassigned(old, axis, value) {
  if (!old?.axes) return value
  const at = matching(value, old.axes)
  const merged = (field) => old.axes.map((name, i) => (axis && axis !== name ? old[field][i] : value[field][at[i]]))
  const isWide = value.isWide || Boolean(axis && old.isWide)
  return { axes: old.axes, parts: merged('parts'), isUntyped: merged('isUntyped'), isWide }
}
