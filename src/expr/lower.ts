import type { Code } from '../compiler/code.js'
import { iff, RUNNING, result } from '../compiler/ops.js'
import type { Scope } from '../compiler/scope.js'
import { isEventDriven } from '../core/node.js'
import { lowerTest } from '../nodes/key-test.js'
import { addExplainer } from './explain.js'
import { type ParsedCode, reportingFaults } from './parsed-code.js'
import { addPasses } from './passes.js'
import type { Names } from './translate/names.js'
import { statusOf, translateBody } from './translate/statements.js'
import { TermTranslator } from './translate/terms.js'
import { Unit } from './translate/unit.js'
import { pollInstead } from './watching.js'

/** A check's or an act's code. */
export function lowerCodeLeaf(scope: Scope, parsed: ParsedCode, names: Names): Code {
  const terms = new TermTranslator(new Unit(scope), names)
  const code = reportingFaults(scope, parsed, () => (parsed.body ? lowerAct : lowerCheck)(scope, parsed, terms))
  addPasses(scope.tree)
  addExplainer(scope, terms.emitter, parsed.text, terms.shown)
  return code
}

function lowerCheck(scope: Scope, parsed: ParsedCode, terms: TermTranslator): Code {
  const answer = terms.test(parsed.term!)
  const evaluate = [terms.emitter.blockOf(), result(statusOf(answer))]
  const { keysRead, isVolatile } = terms.unit
  if (!isEventDriven(scope.node)) return lowerTest(scope, evaluate, [])
  return isVolatile ? lowerTest(scope, [evaluate, pollInstead(scope)], []) : lowerTest(scope, evaluate, [...keysRead])
}

function lowerAct(scope: Scope, parsed: ParsedCode, terms: TermTranslator): Code {
  const body = translateBody(terms, parsed.body!)
  const { mayRun } = terms
  return { tick: [body, mayRun ? iff(RUNNING, scope.stayAwake) : []], abort: [], instant: !mayRun }
}
