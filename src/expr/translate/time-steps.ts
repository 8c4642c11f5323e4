// Finds code such as `n += 10 * dt`, whose small steps an integer key cannot hold.
import { partsOf, type Term } from '../syntax/ast.js'
import { MATHS } from './maths.js'

/** These give a whole number. */
const ROUNDING = ['floor', 'ceil', 'round']
/** These give one of their arguments. */
const LIMITING = ['min', 'max', 'clamp']
/** These move their first argument by an amount that the third gives. */
const STEPPING = ['moveToward', 'lerp']
const ARITHMETIC = ['+', '-', '*', '/', '%']

/** Whether a name stands for `dt`, or for a value made from it. */
type IsStep = (name: string) => boolean

/** Whether a term's value is made from `dt`, and not rounded since. */
export function isTimeStep(term: Term, isStep: IsStep): boolean {
  if (term.is === 'name') return isStep(term.name)
  if (term.is === 'binary' && !ARITHMETIC.includes(term.operator)) return false
  if (term.is === 'call' && (ROUNDING.includes(term.name) || !Object.hasOwn(MATHS, term.name))) return false
  const parts = term.is === 'conditional' ? [term.yes, term.no] : partsOf(term)
  return parts.some((part) => isTimeStep(part, isStep))
}

/** Whether a value is the target plus or minus a time step, perhaps within limits. */
export function addsTimeStep(target: Term, value: Term, isStep: IsStep): boolean {
  const adds = (term: Term): boolean => addsTimeStep(target, term, isStep)
  if (value.is === 'conditional') return adds(value.yes) || adds(value.no)
  if (value.is === 'call' && STEPPING.includes(value.name))
    return isSamePlace(value.args[0]!, target) && isTimeStep(value.args[2]!, isStep)
  if (value.is === 'call') return LIMITING.includes(value.name) && value.args.some(adds)
  const summands = summandsOf(value)
  return summands.some((term) => isSamePlace(term, target)) && summands.some((term) => isTimeStep(term, isStep))
}

function summandsOf(term: Term): readonly Term[] {
  const isSum = term.is === 'binary' && (term.operator === '+' || term.operator === '-')
  return isSum ? partsOf(term).flatMap(summandsOf) : [term]
}

function isSamePlace(a: Term, b: Term): boolean {
  if (a.is === 'member' && b.is === 'member') return a.name === b.name && isSamePlace(a.object, b.object)
  return a.is === 'name' && b.is === 'name' && a.name === b.name
}
