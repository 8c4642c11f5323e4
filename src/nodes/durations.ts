import { choose, type Expr, equal, helper } from '../compiler/ops.js'
import type { Scope } from '../compiler/scope.js'
import { numberParam, RANDOM } from '../compiler/scope.js'
import { type Param, param } from '../core/params.js'

export const SECONDS: Param = param.number({ min: 0 })
export const SECONDS_OR_ZERO: Param = param.number({ min: 0, default: 0 })

const spread = (middle: number, deviation: number, draw: number): number =>
  Math.max(0, middle + deviation * (2 * draw - 1))

/** The parameter `name`, give or take the parameter `deviation`. With no deviation, nothing is drawn. */
export function drawnDuration(scope: Scope, name: string): Expr {
  const middle = numberParam(scope, name)
  if (scope.args.deviation === 0) return middle
  const deviation = numberParam(scope, 'deviation')
  return choose(equal(deviation, 0), middle, helper(spread, middle, deviation, RANDOM))
}
