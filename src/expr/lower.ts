import type { Code } from '../compiler/code.js'
import { iff, RUNNING, result } from '../compiler/ops.js'
import type { Scope } from '../compiler/scope.js'
import { isEventDriven } from '../core/node.js'
import { lowerTest } from '../nodes/key-test.js'
import { addExplainer } from './explain.js'
import { addPasses } from './finish.js'
import { reportingFaults, type Script } from './script.js'
import type { Names } from './translate/names.js'
import { statusOf, translateBody } from './translate/statements.js'
import { Terms } from './translate/terms.js'
import { Unit } from './translate/unit.js'
import { pollInstead } from './watching.js'

/** A check's or an act's code. */
export function lowerScript(scope: Scope, script: Script, names: Names): Code {
  const terms = new Terms(new Unit(scope), names)
  const code = reportingFaults(scope, script, () => (script.body ? lowerAct : lowerCheck)(scope, script, terms))
  addPasses(scope.tree)
  addExplainer(scope, terms.emitter, script.text, terms.shown)
  return code
}

function lowerCheck(scope: Scope, script: Script, terms: Terms): Code {
  const answer = terms.test(script.term!)
  const evaluate = [terms.emitter.blockOf(), result(statusOf(answer))]
  const { keysRead, isVolatile } = terms.unit
  if (!isEventDriven(scope.node)) return lowerTest(scope, evaluate, [])
  return isVolatile ? lowerTest(scope, [evaluate, pollInstead(scope)], []) : lowerTest(scope, evaluate, [...keysRead])
}

function lowerAct(scope: Scope, script: Script, terms: Terms): Code {
  const body = translateBody(terms, script.body!)
  const { mayRun } = terms
  return { tick: [body, mayRun ? iff(RUNNING, scope.stayAwake) : []], abort: [], instant: !mayRun }
}
