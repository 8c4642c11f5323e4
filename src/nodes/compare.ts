import { defineNode } from '../compiler/code.js'
import { value } from '../compiler/ops.js'
import { refuse } from '../compiler/scope.js'
import { link } from '../compiler/world.js'
import type { Leaf } from '../core/node.js'
import { constantOnly, type KeyName, param } from '../core/params.js'
import { show } from '../core/place.js'
import { lowerCheck } from './condition.js'
import { asStored, checkOperand, equality } from './key-values.js'

type Comparison = '==' | '!=' | '<' | '<=' | '>' | '>='
type Operands = { key: number; to: number }

const ORDERINGS: Record<string, (operands: Operands) => boolean> = {
  '<': ({ key, to }) => key < to,
  '<=': ({ key, to }) => key <= to,
  '>': ({ key, to }) => key > to,
  '>=': ({ key, to }) => key >= to,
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
    const same = equality(key)
    const check = ordering ?? ((operands: Operands): boolean => same(operands.key, operands.to) === (is === '=='))
    const withConstant = link(({ resolve, blackboard }) =>
      Object.create(resolve(scope.params()), { to: { value: asStored(blackboard.key(key.name), scope.args.to) } }),
    )
    const operands = scope.key('to') ? scope.params() : withConstant
    return lowerCheck(scope, scope.call(check, [value(operands)], 'truth'))
  },
})
