import { type Code, defineNode } from '../compiler/code.js'
import { type Block, below, iff, type Slot, STATUS, set, value } from '../compiler/ops.js'
import { scoreProbe } from '../compiler/probes.js'
import { readParam, type Scope, temp, VIEW } from '../compiler/scope.js'
import type { Agent } from '../core/keys.js'
import type { Place } from '../core/node.js'
import { type AnyNode, type Builder, type Composite, isTest, type Leaf } from '../core/node.js'
import { constantOnly, type Given, optional, type ParamSpecs, param, type Received } from '../core/params.js'
import { labelOf, show } from '../core/place.js'
import { checkedOptions, type LeafOptions, type NoParams } from '../nodes/leaf-options.js'
import { applyCurve, CURVE, type Curve } from './curves.js'
import { roleOf } from './parts.js'

interface ConsiderParams {
  /** A number, a key or an expression. Without it, the value comes from the child: a measure, or a condition as 1 or 0. */
  value?: number
  /** The values that score as the curve's two ends. Default 0 and 1. */
  from?: number
  to?: number
  curve?: Curve
}

const scoredBy = (score: Code['score']): Code => ({ tick: [], abort: [], instant: true, score })

function placeFault({ above }: Place): string | undefined {
  const isInPlace = typeof above !== 'string' && ['state', 'allOf', 'anyOf'].includes(above.node.type.name)
  return isInPlace ? undefined : 'belongs in a state, allOf or anyOf'
}

/** Maps a value through a curve to 0..1. A state's utility is the least of its considerations, times its weight. */
export const consider: Builder<ConsiderParams, [] | [source: AnyNode]> = defineNode({
  name: 'consider',
  kind: 'composite',
  role: 'consideration',
  children: 'any',
  params: {
    value: optional(param.number()),
    from: constantOnly(param.number({ default: 0 })),
    to: constantOnly(param.number({ default: 1 })),
    curve: CURVE,
  },
  label: ({ params }) => (params.value === undefined ? 'consider' : `consider(${show(params.value)})`),

  check({ params, children }, place) {
    const [source] = children
    if (children.length !== (params.value === undefined ? 1 : 0)) return 'needs either a "value" or one child'
    if (source && roleOf(source) !== 'measure' && !isTest(source)) return 'its child must be a measure or a condition'
    if (Array.isArray(params.curve) && (params.from ?? params.to) !== undefined) {
      return 'a curve of points has its own range, so leave out "from" and "to"'
    }
    return (params.from ?? 0) === (params.to ?? 1) ? '"from" and "to" must differ' : placeFault(place)
  },

  lower(scope, source) {
    const { curve, from, to } = scope.args
    const read = (into: Slot): Block => {
      if (!source) return set(into, readParam(scope, 'value'))
      return source.score?.(into) ?? [source.tick, set(into, STATUS)]
    }
    return scoredBy((into) => [
      read(into),
      applyCurve(into, curve as Curve, from as number, to as number),
      scoreProbe(scope, into),
    ])
  },
})

/** The minimum or maximum of the considerations' scores, or 1 if there are none. */
export function combine(scope: Scope, parts: readonly Code[], wanted: 'least' | 'greatest'): (into: Slot) => Block {
  const [first, ...rest] = parts
  const other = temp(scope)
  return (into) => [
    first ? first.score!(into) : set(into, 1),
    rest.map((part) => [
      part.score!(other),
      iff(wanted === 'least' ? below(other, into) : below(into, other), set(into, other)),
    ]),
  ]
}

function combination(name: string, wanted: 'least' | 'greatest'): Composite {
  return defineNode({
    name,
    kind: 'composite',
    role: 'consideration',
    check({ children }, place) {
      const stray = children.find((child) => roleOf(child) !== 'consideration')
      return stray ? `takes only considerations; put ${labelOf(stray)} under consider()` : placeFault(place)
    },
    lower(scope, ...parts) {
      const combined = combine(scope, parts, wanted)
      return scoredBy((into) => [combined(into), scoreProbe(scope, into)])
    },
  })
}

/** AND: the least of its considerations. */
export const allOf: Composite = combination('allOf', 'least')
/** OR: the greatest of its considerations. */
export const anyOf: Composite = combination('anyOf', 'greatest')

interface MeasureOptions<B, S extends ParamSpecs> extends LeafOptions<B, S> {
  readonly value: (bb: B, params: Received<S>) => number
}

/** Defines a leaf that works out a number for `consider`. */
export function measure<B = Agent, S extends ParamSpecs = NoParams>(
  name: string,
  definition: MeasureOptions<B, S> | ((bb: B) => number),
): Leaf<Given<S>, B> {
  const { value: read, ...declared } = checkedOptions<{ value: () => number }>(name, definition, { main: 'value' })
  return defineNode({
    name,
    kind: 'action',
    role: 'measure',
    ...declared,
    check: (_, { above }) =>
      typeof above !== 'string' && above.node.type === consider.type ? undefined : 'belongs in consider()',
    lower(scope) {
      const args = [VIEW, value(scope.params())]
      return scoredBy((into) => scope.call(read, args, into))
    },
  })
}
