import { type Block, below, type Expr, equal, iff } from './ops.js'

/** A switch, as a binary search. Cases are numbered from 1, and 0 runs none. */
export function dispatch(number: Expr, cases: readonly Block[], first = 1): Block {
  if (cases.length <= 4) return cases.reduceRight((rest, body, i) => iff(equal(number, first + i), body, rest), [])
  const half = cases.length >> 1
  return iff(
    below(number, first + half),
    dispatch(number, cases.slice(0, half), first),
    dispatch(number, cases.slice(half), first + half),
  )
}
