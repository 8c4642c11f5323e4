import { defineNode } from '../compiler/code.js'
import { and, atMost, below, choose, equal, result, value } from '../compiler/ops.js'
import { refuse } from '../compiler/scope.js'
import { link } from '../compiler/world.js'
import type { Leaf } from '../core/node.js'
import { constantOnly, type KeyName, param } from '../core/params.js'
import { show } from '../core/place.js'
import { lowerTest } from './key-test.js'
import { asStored, checkOperand, columnsOf, equality, storedOperand } from './key-values.js'

type Comparison = '==' | '!=' | '<' | '<=' | '>' | '>='
type Operands = { key: number; to: number }

const ORDERINGS: Record<string, (operands: Operands) => boolean> = {
  '<': ({ key, to }) => key < to,
  '<=': ({ key, to }) => key <= to,
  '>': ({ key, to }) => key > to,
  '>=': ({ key, to }) => key >= to,
}

const OPERATORS: Record<string, typeof below> = {
  '<': below,
  '<=': atMost,
  '>': (a, b) => below(b, a),
  '>=': (a, b) => atMost(b, a),
}

/** Compares a key with a constant or another key: `compare({ key: 'health', is: '<=', to: 30 })`. Event-driven. */
export const compare: Leaf<{ key: KeyName<unknown>; is?: Comparison; to: unknown }> = defineNode({
  name: 'compare',
  kind: 'condition',
  params: {
    key: param.key(),
    is: constantOnly(param.choice(['==', '!=', '<', '<=', '>', '>='], { default: '==' })),
    to: param.any(),
  },
  watches: [],
  label: ({ params }) => `compare(${show(params.key)} ${show(params.is ?? '==')} ${show(params.to)})`,
  lower(scope) {
    const key = scope.key('key')!
    const is = scope.args.is as Comparison
    const ordering = ORDERINGS[is]
    checkOperand(scope, 'to')
    if (ordering && key.kind !== 'number' && key.kind !== 'unknown')
      refuse(scope, `"${is}" needs a number, which "${key.name}" is not`)
    const [keys, stored] = [[key, scope.key('to') ?? key], storedOperand(scope)]
    if (stored) {
      const test = columnsOf(key)
        .map((held, i) => (OPERATORS[is] ?? equal)(held, stored[i]!))
        .reduce(and)
      return lowerTest(scope, result(is === '!=' ? choose(test, 0, 1) : choose(test, 1, 0)), keys)
    }
    const same = equality(key)
    const check = ordering ?? ((operands: Operands): boolean => same(operands.key, operands.to) === (is === '=='))
    const withConstant = link(({ resolve, blackboard }) =>
      Object.create(resolve(scope.params()), { to: { value: asStored(blackboard.key(key.name), scope.args.to) } }),
    )
    const operands = scope.key('to') ? scope.params() : withConstant
    return lowerTest(scope, scope.call(check, [value(operands)], 'truth'), keys)
  },
})
