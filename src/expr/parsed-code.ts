import { refuse, type Scope } from '../compiler/scope.js'
import { describe } from '../core/errors.js'
import { pathOf } from '../core/place.js'
import type { Rule } from '../core/validate.js'
import type { Located } from '../formats/located.js'
import { faultAt, type SourcePosition } from '../formats/source.js'
import type { Statement, Term } from './syntax/ast.js'
import { CodeFault } from './syntax/fault.js'
import { parseStatements, parseTerm } from './syntax/parse.js'

/** The text of an expression. JSON has no strings of several lines, so it may be a list of lines. */
export type Code = string | readonly string[]

export function isCode(value: unknown): value is Code {
  return typeof value === 'string' || (Array.isArray(value) && value.every((line) => typeof line === 'string'))
}

export const CODE: Rule = { expects: 'text, or a list of lines', accepts: isCode }

export function textOf(code: Code): string {
  return typeof code === 'string' ? code : code.join('\n')
}

/** One piece of code, parsed. It has a `term` or a `body`, or else a `fault`. */
export class ParsedCode {
  readonly text: string
  readonly term: Term | undefined
  readonly body: Statement | undefined
  readonly fault: CodeFault | undefined
  /** Where a file has it. */
  readonly origin: Located | undefined

  constructor(code: Code, hasStatements: boolean, origin?: Located) {
    this.text = textOf(code)
    this.origin = origin
    try {
      if (hasStatements) this.body = parseStatements(this.text)
      else this.term = parseTerm(this.text)
    } catch (thrown) {
      if (!(thrown instanceof CodeFault)) throw thrown
      this.fault = thrown
    }
  }

  /** Its syntax fault, for `defineTree`. A file's is reported by the loader, at its place in the file. */
  get syntaxFault(): string | undefined {
    return this.origin ? undefined : this.fault && this.describe(this.fault)
  }

  /** `line 1, column 8 of "helth < 3": unknown name …` */
  describe({ offset = 0, message }: CodeFault): string {
    const lines = this.text.slice(0, offset).split(/\r\n?|\n/)
    return `line ${lines.length}, column ${lines.at(-1)!.length + 1} of ${describe(this.text)}: ${message}`
  }

  /** Where a fault is in the file. */
  positionOf({ offset = 0 }: CodeFault): SourcePosition {
    const { origin } = this
    let left = offset
    for (const { at, value } of origin!.items ?? [origin!]) {
      if (left <= (value as string).length) return withinString(at, left)
      left -= (value as string).length + 1
    }
    return origin!.at
  }
}

/** The position of a JSON string's character, past any escapes before it. */
function withinString({ source, offset: quote }: SourcePosition, index: number): SourcePosition {
  let offset = quote + 1
  for (let i = 0; i < index; i++) offset += source.text[offset] !== '\\' ? 1 : source.text[offset + 1] === 'u' ? 6 : 2
  return { source, offset }
}

/** Turns a fault that is found while a node is lowered into an error with the node's path. */
export function reportingFaults<T>(scope: Scope, parsed: ParsedCode, work: () => T): T {
  try {
    return work()
  } catch (thrown) {
    if (!(thrown instanceof CodeFault)) throw thrown
    const faulty = (thrown.parsed as ParsedCode | undefined) ?? parsed
    if (!faulty.origin) refuse(scope, faulty.describe(thrown))
    throw faultAt(faulty.positionOf(thrown), `${pathOf(scope.place)}: ${thrown.message}`)
  }
}
