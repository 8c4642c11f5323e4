// Seeded random programs that are well typed, as data such as ['binary', '+', left, right], and their text.
import { createRandom } from '../../../src/core/random.js'
import { KEYS, MOODS } from './keys.js'

const ORDINARY = [0, 1, 2, 3, 7, 0.5, 0.1, 0.3, 1.5, 2.5, 100]
const RANGE_ENDS = [127, 128, 255, 255.5, 256, 32767, 32768, 65535, 65536, 2 ** 24 + 1, 2 ** 31 - 1, 2 ** 31, 2 ** 32]
const EXTREMES = [0.49999997, 1e-20, 1e-40, 1e-45, 1e-60, 5e-324, 1e20, 3.4028234663852886e38, 1e39, 1.7e308]
export const BY_AXIS = { abs: 1, floor: 1, ceil: 1, round: 1, sqrt: 1, sin: 1, cos: 1, fround: 1, clamp: 3, lerp: 3 }
const LEVELS = ['||', '&&', '== != === !==', '< <= > >=', '+ -', '* / %'].map((line) => line.split(' '))

const name = (text) => ['name', text]
/** `a || 5` is refused, since its writer most likely wanted the 5. */
const notLiteral = (term) => (term[0] === 'number' ? ['unary', '-', term] : term)
const typeOf = ({ kind, axes }) => (axes ? `vec${axes.length}` : kind)

export class Programs {
  /** The variables and parameters in scope: `{ name, type, isWritable }`. */
  names = []
  variables = 0

  /** With few keys, a program often meets the same one again. */
  constructor(seed) {
    this.random = createRandom(seed)
    const share = this.pick([0.1, 0.3, 1])
    const twins = this.pick([[], ['single', 'singleToo'], ['east', 'place'], ['double', 'doubleToo', 'mixed']])
    const chosen = ['number', 'boolean', 'enum', 'entity', 'vec2', 'vec3'].flatMap((type) => {
      const all = Object.keys(KEYS).filter((key) => typeOf(KEYS[key]) === type)
      return [this.pick(all), ...all.filter(() => this.chance(share))]
    })
    this.keys = [...new Set([...twins, ...chosen])]
  }

  chance = (share) => this.random() < share
  pick = (list) => list[Math.floor(this.random() * list.length)]
  oneOf = (...makers) => this.pick(makers.filter(Boolean))()
  some = (least, most, make) => Array.from({ length: least + Math.floor(this.random() * (most - least + 1)) }, make)
  key = (type) => this.pick(this.keys.filter((key) => typeOf(KEYS[key]) === type))
  literal = () => this.pick(this.pick([ORDINARY, ORDINARY, ORDINARY, ORDINARY, RANGE_ENDS, EXTREMES]))

  /** Any number that a column could hold. */
  number() {
    const size = this.pick([this.literal(), this.literal(), this.random() * 10, this.random() * 300])
    return (this.chance(0.08) ? this.pick([Number.NaN, Infinity, 0]) : size) * this.pick([1, 1, -1])
  }

  /** A value that a leaf in code could give the key. */
  valueFor({ kind, axes, arrays }, entities) {
    if (axes) return Object.fromEntries(axes.map((axis) => [axis, this.number()]))
    if (kind === 'number') return Array.isArray(arrays[0]) && this.chance(0.2) ? this.chance(0.5) : this.number()
    return this.pick({ boolean: [true, false], enum: MOODS, entity: [null, ...entities] }[kind])
  }

  atom(type) {
    const inScope = this.names.filter((each) => each.type === type)
    if (inScope.length > 0 && this.chance(0.4)) return name(this.pick(inScope).name)
    if (type === 'status') return name(this.pick(['', 'Status.']) + this.pick(['Success', 'Failure', 'Running']))
    if (type === 'enum' || this.chance(0.6)) return name(this.key(type))
    if (type === 'boolean') return name(this.pick(['true', 'false']))
    if (type === 'entity') return name(this.pick(['entity', 'entity', 'null']))
    if (type !== 'number') return ['call', type, ...this.some(+type[3], +type[3], () => this.atom('number'))]
    if (this.chance(0.7)) return ['number', this.literal()]
    return this.pick([...['PI', 'Infinity', 'dt', 'time'].map(name), ['call', 'random'], ['call', 'random']])
  }

  term(type, depth) {
    if (depth <= 0 || this.chance(0.15)) return this.atom(type)
    const of = (other) => this.term(other, depth - 1)
    if (this.chance(0.1)) return ['choice', this.condition(depth - 1), of(type), of(type)]
    if (type === 'status') return this.atom(type)
    if (this.chance(0.1) || type === 'enum' || type === 'entity') {
      const [owner, key] = [this.chance(0.8) ? name(this.key('entity')) : of('entity'), this.key(type)]
      return KEYS[key].isShared ? name(key) : ['member', owner, key]
    }
    return type === 'boolean' ? this.comparison(depth - 1) : this.arithmetic(type, of)
  }

  condition(depth) {
    return this.term(this.pick(['boolean', 'boolean', 'boolean', 'boolean', 'number', 'entity']), depth)
  }

  comparison(depth) {
    const of = (type) => this.term(type, depth)
    const equality = (a, b) => ['binary', this.pick(LEVELS[2]), ...(this.chance(0.5) ? [a, b] : [b, a])]
    const order = () => ['binary', this.pick(LEVELS[3]), of('number'), of('number')]
    const type = this.pick(['number', 'boolean', 'enum', 'entity', 'vec2', 'vec3'])
    return this.oneOf(
      order,
      order,
      () => ['binary', this.pick(LEVELS[3]), this.distance(of), of('number')],
      () => ['unary', '!', this.condition(depth)],
      () => ['binary', this.pick(['&&', '||']), this.condition(depth), notLiteral(this.condition(depth))],
      () => equality(of(type), of(type)),
      () =>
        this.oneOf(
          () => equality(of('number'), of('boolean')),
          () => equality(of('enum'), ['string', this.pick(MOODS)]),
          () => ['call', 'isOdd', of('number')],
        ),
    )
  }

  distance(of) {
    const type = this.pick(['number', 'vec2', 'vec2', 'vec3'])
    return this.chance(0.5) ? ['call', 'length', of(type)] : ['call', 'distance', of(type), of(type)]
  }

  arithmetic(type, of) {
    /** One has the wanted type, and the others may be numbers. */
    const operands = (count) => {
      const sure = Math.floor(this.random() * count)
      return this.some(count, count, (_, i) => of(i === sure || this.chance(0.5) ? type : 'number'))
    }
    const binary = () => ['binary', this.pick([...'++--**/%']), ...operands(2)]
    const [maths, vector] = [this.pick(Object.keys(BY_AXIS)), this.pick(['vec2', 'vec3'])]
    const ofNumbers = [
      () => this.distance(of),
      () => ['call', 'dot', of(vector), of(vector)],
      () => ['member', of(vector), vector === 'vec2' ? 'x' : this.pick([...'xyz'])],
      () => this.axisOf(this.key(vector)),
      () => ['call', this.pick(['tenth', 'poke']), of('number')],
    ]
    const ofVectors = [
      () => ['call', 'normalize', of(type)],
      () => ['call', type, ...this.some(+type[3], +type[3], () => of('number'))],
    ]
    return this.oneOf(
      binary,
      binary,
      binary,
      () => ['call', maths, ...operands(BY_AXIS[maths])],
      () =>
        this.oneOf(
          () => ['unary', this.pick([...'--+']), of(type)],
          () => ['call', this.pick(['min', 'max']), ...operands(this.pick([2, 2, 3]))],
          () => ['call', 'moveToward', of(type), of(type), of('number')],
        ),
      () => this.oneOf(...(type === 'number' ? ofNumbers : ofVectors)),
    )
  }

  axisOf(key) {
    return ['member', name(key), this.pick(KEYS[key].axes)]
  }

  assignment(depth) {
    const type = this.pick([
      'number',
      'number',
      'number',
      'number',
      'vec2',
      'vec2',
      'vec3',
      'boolean',
      'enum',
      'entity',
    ])
    const writable = this.names.filter((each) => each.type === type && each.isWritable)
    let target = name(writable.length > 0 && this.chance(0.5) ? this.pick(writable).name : this.key(type))
    if (type === 'number' && this.chance(0.2)) {
      const vectors = this.names.filter((each) => each.type.startsWith('vec') && each.isWritable)
      const key = this.key(this.pick(['vec2', 'vec3']))
      target = vectors.length > 0 ? ['member', name(this.pick(vectors).name), 'x'] : this.axisOf(key)
    }
    if (KEYS[target[1]]?.takesFlags && this.chance(0.3)) return ['=', target, this.term('boolean', depth)]
    if (type === 'enum' && this.chance(0.4)) return ['=', target, ['string', this.pick(MOODS)]]
    if (['boolean', 'enum', 'entity'].includes(type) || this.chance(0.6)) return ['=', target, this.term(type, depth)]
    if (type === 'number' && this.chance(0.2)) return [this.pick(['++', '--']), target]
    return [`${this.pick([...'+-*/%'])}=`, target, this.term(this.pick([type, 'number']), depth)]
  }

  declaration(depth) {
    const type = this.pick(['number', 'number', 'number', 'vec2', 'vec3', 'boolean', 'enum', 'entity', 'status'])
    const declaration = [this.pick(['let', 'let', 'const']), `v${this.variables++}`, this.term(type, depth)]
    this.names.push({ name: declaration[1], type, isWritable: declaration[0] === 'let' })
    return declaration
  }

  /** A variable that one side of an `if` changes, and that is then written to a key. */
  branching(depth) {
    const type = this.pick(['number', 'number', 'vec2'])
    const [variable, of] = [name(`v${this.variables++}`), () => this.term(type, this.pick([0, 0, depth]))]
    const change = () => ['block', ['=', variable, of()], ...(this.chance(0.1) ? [['return']] : [])]
    const use = this.chance(0.5) ? variable : ['binary', '*', variable, of()]
    const branch = [
      'if',
      this.condition(depth),
      change(),
      this.chance(0.3) ? ['block', ['=', variable, of()]] : undefined,
    ]
    return ['block', ['let', variable[1], of()], branch, ['=', name(this.key(type)), use]]
  }

  block(levels, depth, mayReturn = true) {
    const outer = [...this.names]
    const inner = (mayReturn = true) => this.block(levels - 1, depth, mayReturn)
    const body = this.some(1, 2 + levels, () => {
      if (this.chance(0.55)) return this.assignment(depth)
      // Code after an `if` whose sides both return would be refused.
      const isFirst = this.chance(0.5)
      return this.oneOf(
        () => this.declaration(depth),
        () => this.declaration(depth),
        () => this.branching(depth),
        () => ['call', 'note', this.term('number', depth)],
        levels > 0 && (() => ['if', this.condition(depth), this.chance(0.3) ? this.assignment(depth) : inner()]),
        levels > 0 && (() => ['if', this.condition(depth), inner(isFirst), inner(!isFirst)]),
      )
    })
    if (mayReturn && this.chance(0.2))
      body.push(this.chance(0.2) ? ['return'] : ['return', this.term(this.pick(['status', 'boolean']), depth)])
    this.names = outer
    return ['block', ...body]
  }
}

/** A term's text, with only the brackets that it needs where it must bind at least as tightly as `least`. */
export function termText(term, least = 0) {
  const [is, a, b, c] = term
  const bracketed = (level, text) => (level < least ? `(${text})` : text)
  if (is === 'number' || is === 'name') return String(a)
  if (is === 'string') return `'${a}'`
  if (is === 'call')
    return `${a}(${term
      .slice(2)
      .map((arg) => termText(arg))
      .join(', ')})`
  if (is === 'member') return `${termText(a, 8)}.${b}`
  if (is === 'unary') return bracketed(7, `${a}${b[0] === 'unary' ? ' ' : ''}${termText(b, 7)}`)
  if (is === 'choice') return bracketed(0, `${termText(a, 1)} ? ${termText(b)} : ${termText(c)}`)
  const level = LEVELS.findIndex((operators) => operators.includes(a)) + 1
  return bracketed(level, `${termText(b, level)} ${a} ${termText(c, level + 1)}`)
}

export function statementText(statement) {
  const [is, a, b, c] = statement
  if (is === 'block') return `{ ${linesOf(statement).join('; ')} }`
  if (is === 'if') return `if (${termText(a)}) ${statementText(b)}${c ? ` else ${statementText(c)}` : ''}`
  if (is === 'return') return a ? `return ${termText(a)}` : 'return'
  if (is === 'let' || is === 'const') return `${is} ${a} = ${termText(b)}`
  if (is === 'call') return termText(statement)
  return b ? `${termText(a)} ${is} ${termText(b)}` : `${termText(a)}${is}`
}

export const linesOf = (block) => block.slice(1).map(statementText)
