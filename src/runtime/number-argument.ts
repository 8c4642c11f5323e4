import type { Lane } from '../compiler/ops.js'
import type { Scope } from './scope.js'

/** A number parameter for code that all nodes of a type share, where their `params` objects would be megamorphic. */
export class NumberArgument {
  private readonly lane: Lane | undefined
  private readonly constant: number = Number.NaN

  /** `fallback` stands in for a parameter that was left out. */
  constructor(scope: Scope, name: string, fallback: number = Number.NaN) {
    this.lane = scope.key(name)?.lanes[0]
    if (this.lane) scope.number(name)
    else this.constant = (scope.args[name] as number | undefined) ?? fallback
  }

  /** For the agent under the cursor. */
  get value(): number {
    const { lane } = this
    return lane ? (lane.column[lane.at.entity] as number) : this.constant
  }
}
