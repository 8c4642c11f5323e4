import type { Word } from '../../../formats/language.js'
import { type CodeToken, scan, variablesIn } from './code.js'
import type { CodeName, CodeScope } from './code-names.js'

interface Suggestion {
  readonly label: string
  readonly detail: string
  /** What it writes, if that is not its label. */
  readonly insert?: string
  /** Of those that match equally well, a higher rank is listed first. */
  readonly rank: number
}

/** What may replace the code from `from` to the caret. The field filters it by what stands there. */
interface Suggestions {
  readonly from: number
  readonly options: readonly Suggestion[]
  /** They are few and likely, so they are shown before a letter is typed. */
  readonly isExpected: boolean
}

/** What a dot or a comparison needs to know of the value before it. */
type Value = Pick<CodeName, 'kind' | 'axes' | 'options'>

const NAME = /[\p{ID_Start}_$][\p{ID_Continue}$]*$/u
const UNKNOWN: Value = { kind: 'unknown' }

export function suggest(code: string, caret: number, scope: CodeScope): Suggestions | undefined {
  const tokens = scan(code.slice(0, caret))
  const last = tokens.at(-1)?.to === caret ? tokens.at(-1) : undefined
  const variables = variablesIn(tokens).map((name): CodeName => ({ name, origin: 'variable', kind: 'unknown' }))
  const names = [...variables, ...scope.names]
  const inScope = { ...scope, names }
  const from = last?.from ?? caret
  const before = code.slice(0, from).trimEnd()
  if (last?.kind === 'string') return inQuotes(last, code[caret], comparedIn(before, inScope) ?? enumNamesOf(names))
  if ((last && last.kind !== 'name') || /\b(let|const)$/.test(before)) return undefined
  if (before.endsWith('.')) return { from, options: membersOf(before.slice(0, -1), inScope), isExpected: true }

  const quoted = (comparedIn(before, inScope) ?? []).map((name) => ({ label: `'${name}'`, detail: 'enum', rank: 3 }))
  if (quoted.length > 0 && !last) return { from, options: quoted, isExpected: true }
  const visible = names.filter((one) => names.find(({ name }) => name === one.name) === one)
  const words = scope.words.filter((word) => scope.hasStatements || !needsStatements(word))
  const values = words.filter(({ name, params }) => params || !names.some((one) => one.name === name))
  return { from, options: [...quoted, ...usable(visible).map(ofName), ...values.map(ofWord)], isExpected: false }
}

function inQuotes(
  { text, from }: CodeToken,
  next: string | undefined,
  names: readonly string[],
): Suggestions | undefined {
  const quote = text[0]!
  if (text.length > 1 && text.endsWith(quote)) return undefined
  const closing = next === quote ? '' : quote
  const options = names.map((label) => ({ label, detail: 'enum', insert: label + closing, rank: 0 }))
  return { from: from + 1, options, isExpected: true }
}

function enumNamesOf(names: readonly CodeName[]): string[] {
  return [...new Set(names.flatMap(({ options = [] }) => options))]
}

/** The names of the enum that `code` ends by comparing or assigning, if it does. */
function comparedIn(code: string, scope: CodeScope): readonly string[] | undefined {
  const operator = /[=!]?==?$/.exec(code)
  return operator ? valueAtEnd(code.slice(0, operator.index), scope).options : undefined
}

function membersOf(code: string, scope: CodeScope): Suggestion[] {
  if (NAME.exec(code)?.[0] === 'Status') return scope.words.filter(({ type }) => type === 'status').map(ofWord)
  const { kind, axes } = valueAtEnd(code, scope)
  // A variable may hold a vector or an entity.
  const anyAxes = kind === 'unknown' ? [...new Set(scope.names.flatMap((name) => name.axes ?? []))] : []
  const keys =
    kind === 'entity' || kind === 'unknown' ? usable(scope.names.filter(({ origin }) => origin === 'key')) : []
  return [...(axes ?? anyAxes).map((label) => ({ label, detail: 'axis', rank: 3 })), ...keys.map(ofName)]
}

/** The value of the name, the member or the call with which `code` ends. */
function valueAtEnd(code: string, { names, words }: CodeScope): Value {
  const text = code.trimEnd()
  const isCall = text.endsWith(')')
  const head = isCall ? text.slice(0, openingOf(text)) : text
  const name = NAME.exec(head)?.[0] ?? ''
  const isMember = head.slice(0, head.length - name.length).endsWith('.')
  const known = isCall ? undefined : names.find((one) => one.name === name && (!isMember || one.origin === 'key'))
  if (known) return known
  const type = words.find((word) => word.name === name && isCall === (word.params !== undefined))?.type
  if (type === 'vec2' || type === 'vec3') return { kind: 'vector', axes: [...(type === 'vec2' ? 'xy' : 'xyz')] }
  if (type === 'math') return { kind: 'vector', axes: names.find(({ axes }) => axes)?.axes }
  return isCall && !type ? UNKNOWN : { kind: type ?? 'nothing' }
}

/** Where the bracket that ends `code` opens. */
function openingOf(code: string): number {
  let depth = 0
  for (let i = code.length - 1; i >= 0; i--) {
    depth += Number(code[i] === ')') - Number(code[i] === '(')
    if (depth === 0) return i
  }
  return 0
}

/** Code cannot use an object, nor spell a name such as `hit points`. */
function usable(names: readonly CodeName[]): CodeName[] {
  return names.filter(({ name, kind }) => kind !== 'object' && NAME.exec(name)?.[0] === name)
}

function needsStatements({ type }: Word): boolean {
  return type === undefined || type === 'keyword' || type === 'status'
}

function ofName({ name, origin, kind }: CodeName): Suggestion {
  return {
    label: name,
    detail: kind === 'unknown' ? origin : `${kind}, ${origin}`,
    rank: origin.endsWith('key') ? 1 : 2,
  }
}

function ofWord({ name, type, params }: Word): Suggestion {
  if (!params) return { label: name, detail: type!, rank: -1 }
  const types = params.map((param) => (param === 'either' ? 'value' : param))
  return { label: name, detail: `(${types.join(', ')})`, insert: params.length > 0 ? `${name}(` : `${name}()`, rank: 0 }
}
