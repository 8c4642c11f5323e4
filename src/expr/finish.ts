import type { Program } from '../compiler/machine.js'
import { reuseLoads } from '../compiler/typed/reuse-loads.js'
import { hoistReads } from './hoist.js'

/** The passes over a whole program that has expressions. */
export function finish(program: Program): Program {
  return reuseLoads(hoistReads(program))
}
