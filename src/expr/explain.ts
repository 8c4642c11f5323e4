import type { Scope } from '../compiler/scope.js'
import { type Emitter, UNSET } from '../compiler/typed/emitter.js'
import { explainersOf } from '../compiler/typed/explainer.js'
import { type Operand, Register } from '../compiler/typed/instructions.js'
import type { BranchPath, ShownValue } from './translate/terms.js'
import type { Value } from './translate/values.js'

/** Lets the inspector show `text` with the values that a turn found. What the turn skipped has no value. */
export function addExplainer(scope: Scope, emitter: Emitter, text: string, shown: readonly ShownValue[]): void {
  const inOrder = shown.filter(({ value }) => value.kind !== 'nothing').toSorted((a, b) => a.end - b.end)
  explainersOf(scope.tree).push({
    node: scope.id,
    reset: ({ resolve }) => resolve(emitter.file).set(emitter.initial),
    explain({ resolve }) {
      const registers = resolve(emitter.file)
      const isSet = ({ index }: Operand): boolean => registers[index] !== UNSET
      const isTaken = (path: BranchPath): boolean =>
        path.every(([test, passes]) => registers[test.index] === Number(passes))
      const found = inOrder.filter(
        ({ value, path, returns }) => value.parts.every(isSet) && isTaken(path) && !returns.some(isTaken),
      )
      if (!found.some(({ value }) => value.parts.some((part) => part instanceof Register))) return undefined
      const pieces = found.map(({ end, value, isResult }, i) => {
        const before = text.slice(found[i - 1]?.end ?? 0, end)
        return isResult ? `${before} ${show(value, registers)}` : `${before} (${show(value, registers)})`
      })
      return pieces.join('') + text.slice(found.at(-1)!.end)
    },
  })
}

function show({ kind, parts, options }: Value, registers: Float64Array): string {
  const numbers = parts.map(({ index }) => registers[index]!)
  const [first] = numbers as [number]
  if (kind === 'boolean') return String(first !== 0)
  if (kind === 'entity') return first < 0 ? 'null' : `#${first}`
  if (kind === 'status') return ['Failure', 'Success', 'Running'][first]!
  if (options) return options[first] === undefined ? 'none' : `'${options[first]}'`
  return numbers.map(shortened).join(', ')
}

/** Six digits hide the noise of single precision, in which 0.3 is 0.30000001. */
function shortened(number: number): number {
  return Number.isInteger(number) ? number : Number(number.toPrecision(6))
}
