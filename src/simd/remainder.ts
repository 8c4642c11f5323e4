import { type Code, labelled, vector } from './assembler.js'
import { and, any, constant, type Lanes, LaneVariables, type LaneWriter, or } from './lanes.js'
import * as w from './opcodes.js'

/** JavaScript's `%`, which WebAssembly lacks. It is long division by doubling and halving, in which every step is exact. */
export function remainder(writer: LaneWriter, a: Lanes, b: Lanes): Lanes {
  const { type } = a
  const number = (value: number): Lanes => constant(type, value)
  const [rest, divisor, multiple] = [0, 1, 2].map(() => new LaneVariables(type)) as [
    LaneVariables,
    LaneVariables,
    LaneVariables,
  ]
  writer.add(rest.set(writer.apply(w.ABS, a)), divisor.set(writer.apply(w.ABS, b)))
  const isDefined = writer.hold(and(writer.compare(w.LESS, rest, number(Infinity)), writer.truth(divisor)))
  writer.add(rest.set(writer.select(isDefined, rest, number(0))))
  writer.add(divisor.set(writer.select(isDefined, divisor, number(1))), multiple.set(divisor))

  const repeat = (step: () => Code): void => {
    let again: Code = []
    const body = writer.capture(() => {
      again = step()
    })
    writer.add(labelled(w.LOOP, (top) => [body, any(again), w.BR_IF, top]))
  }
  const scale = (mask: Code, by: number): Code => {
    const held = writer.hold(mask)
    writer.assign(multiple, writer.apply(w.MULTIPLY, multiple, number(by)), held)
    return held
  }
  repeat(() => scale(writer.compare(w.AT_MOST, writer.apply(w.ADD, multiple, multiple), rest), 2))
  repeat(() => {
    writer.assign(rest, writer.apply(w.SUBTRACT, rest, multiple), writer.compare(w.AT_MOST, multiple, rest))
    return scale(writer.compare(w.LESS, divisor, multiple), 0.5)
  })
  writer.cost += 100
  const signs = number(-0).parts
  const parts = rest.parts.map((part, i) => or(part, vector(w.AND, a.parts[i]!, signs[i]!)))
  return writer.select(isDefined, { type, parts }, number(Number.NaN))
}
