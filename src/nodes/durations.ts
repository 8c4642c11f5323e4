import { choose, type Expr, equal, helper, minus, plus, times } from '../compiler/ops.js'
import type { Scope } from '../compiler/scope.js'
import { numberParam, RANDOM } from '../compiler/scope.js'
import { type Param, param } from '../core/params.js'

export const SECONDS: Param = param.number({ min: 0 })
export const SECONDS_OR_ZERO: Param = param.number({ min: 0, default: 0 })

/** The parameter `name`, give or take the parameter `deviation`. With no deviation, nothing is drawn. */
export function drawnDuration(scope: Scope, name: string): Expr {
  const middle = numberParam(scope, name)
  if (scope.args.deviation === 0) return middle
  const deviation = numberParam(scope, 'deviation')
  const drawn = plus(middle, times(deviation, minus(times(2, RANDOM), 1)))
  return choose(equal(deviation, 0), middle, helper(Math.max, 0, drawn))
}
