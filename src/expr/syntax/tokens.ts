import { own } from '../../core/data.js'
import { describe } from '../../core/errors.js'
import type { Span } from './ast.js'
import { fail } from './fault.js'

export interface Token extends Span {
  readonly kind: 'number' | 'name' | 'string' | 'symbol' | 'end'
  /** As it is written. */
  readonly text: string
  readonly startsLine: boolean
}

const GAP = /(?:\s+|\/\/.*|\/\*[\s\S]*?\*\/)*/y
const NAME = /[\p{ID_Start}_$][\p{ID_Continue}$]*/uy
const PATTERNS = [
  ['number', /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/iy],
  ['name', NAME],
  ['string', /'[^'\\\r\n]*'|"[^"\\\r\n]*"/y],
  ['symbol', /\/\*|\*\*|\?\?|\?\.(?!\d)|=>|[=!]==?|[-+*/%<>]=|&&|\|\||\+\+|--|[\s\S]/uy],
] as const

const SYMBOLS = /^(?:[-+*/%<>=!]=?|[=!]==|&&|\|\||\+\+|--|[?:.,;(){}])$/
const UNCLOSED = 'this string must end on its own line, and cannot hold a backslash'

/** For JavaScript that the language leaves out. */
const ADVICE: Readonly<Record<string, string>> = {
  '/*': 'this comment never ends',
  "'": UNCLOSED,
  '"': UNCLOSED,
  '**': 'there is no "**"; multiply, or use sqrt',
  '^': 'there is no "^"; multiply, or use sqrt',
  '&': 'there is no "&"; did you mean "&&"?',
  '|': 'there is no "|"; did you mean "||"?',
  '??': 'there is no "??"; write "a ? a : b"',
  '?.': 'write "." alone; the keys of an empty entity are safe to read',
  '=>': 'there is no "=>"; did you mean ">="?',
  '[': 'there are no lists; for a vector, write vec2(x, y)',
}

/** For the dashes and curly quotes that a word processor puts in. */
function lookAlikeAdvice(found: string): string | undefined {
  const meant = '–—−'.includes(found) ? '"-"' : '‘’“”'.includes(found) ? 'a straight quote' : undefined
  return meant && `unexpected ${describe(found)}; write ${meant}`
}

export function isName(text: string): boolean {
  return matchAt(NAME, text, 0) === text
}

/** The last token is the end. */
export function tokensOf(text: string): Token[] {
  const tokens: Token[] = []
  for (let offset = 0; ; ) {
    const gap = matchAt(GAP, text, offset)!
    const start = offset + gap.length
    const startsLine = /[\r\n]/.test(gap)
    if (start === text.length) return [...tokens, { kind: 'end', text: '', start: offset, end: offset, startsLine }]
    const [kind, pattern] = PATTERNS.find(([, pattern]) => matchAt(pattern, text, start))!
    const found = matchAt(pattern, text, start)!
    if (kind === 'symbol' && !SYMBOLS.test(found))
      fail(own(ADVICE, found) ?? lookAlikeAdvice(found) ?? `unexpected ${describe(found)}`, start)
    offset = start + found.length
    tokens.push({ kind, text: found, start, end: offset, startsLine })
  }
}

function matchAt(pattern: RegExp, text: string, offset: number): string | undefined {
  pattern.lastIndex = offset
  return pattern.exec(text)?.[0]
}
