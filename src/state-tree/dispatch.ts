import { type Block, below, equal, iff, type Slot } from '../compiler/ops.js'

/** Runs the case whose number, from 1, is in the slot, or none for 0. It halves the list, so that many cost little. */
export function dispatch(slot: Slot | 0, cases: readonly Block[], first = 1): Block {
  if (cases.length <= 4) return cases.reduceRight((rest, body, i) => iff(equal(slot, first + i), body, rest), [])
  const half = cases.length >> 1
  return iff(
    below(slot, first + half),
    dispatch(slot, cases.slice(0, half), first),
    dispatch(slot, cases.slice(half), first + half),
  )
}
