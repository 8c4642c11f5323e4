import { isRecord } from '../../../core/data.js'
import type { Param } from '../../../core/params.js'

/** A piece of code that is not an operator, a bracket or a space. */
export interface CodeToken {
  readonly kind: 'comment' | 'string' | 'number' | 'name'
  readonly text: string
  readonly from: number
  readonly to: number
}

const KINDS = ['comment', 'string', 'number', 'name'] as const
const TOKEN =
  /(\/\/.*|\/\*[\s\S]*?(?:\*\/|$))|('[^'\n]*'?|"[^"\n]*"?)|(\d+\.?\d*(?:e[+-]?\d*)?)|([\p{ID_Start}_$][\p{ID_Continue}$]*)/giu

/** Unlike the language's own scanner, this accepts code that is half typed. */
export function scan(code: string): CodeToken[] {
  return [...code.matchAll(TOKEN)].map(({ 0: text, index, ...groups }) => ({
    kind: KINDS.find((_, i) => groups[i + 1] !== undefined)!,
    text,
    from: index,
    to: index + text.length,
  }))
}

/** The names that a `let` or a `const` declares. */
export function variablesIn(tokens: readonly CodeToken[]): string[] {
  return tokens.flatMap(({ kind, text }, i) =>
    kind === 'name' && /^(let|const)$/.test(tokens[i - 1]?.text ?? '') ? text : [],
  )
}

/** The names in code that may be keys: all but its functions and variables. */
export function namesIn(code: string): string[] {
  const tokens = scan(code)
  const variables = variablesIn(tokens)
  return tokens.flatMap(({ kind, text, to }) =>
    kind === 'name' && code[to] !== '(' && !variables.includes(text) ? text : [],
  )
}

/** A file's code, which is a string or a list of lines, as one text. Undefined if it is neither. */
export function codeText(given: unknown = ''): string | undefined {
  const lines = [given].flat()
  return lines.every((line) => typeof line === 'string') ? lines.join('\n') : undefined
}

/** Several lines become a list, which reads better in JSON. */
export function codeValue(text: string): string | string[] {
  return text.includes('\n') ? text.split('\n') : text
}

/** The code of `{ "expr": "…" }`. */
export function expressionIn(given: unknown): string | undefined {
  return isRecord(given) && typeof given.expr === 'string' && Object.keys(given).length === 1 ? given.expr : undefined
}

export function takesExpression({ schema, keyKinds }: Param): boolean {
  return (schema.type === 'number' || schema.type === 'integer') && keyKinds.length > 0
}
