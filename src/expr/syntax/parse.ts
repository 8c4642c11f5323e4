// A parser of our own: the JavaScript parsers that have statements and positions are larger than the whole engine.
import { own } from '../../core/data.js'
import { describe } from '../../core/errors.js'
import { type BinaryOperator, partsOf, type Statement, type Term } from './ast.js'
import { fail } from './fault.js'
import { type Token, tokensOf } from './tokens.js'

const MAX_LENGTH = 4096
/** Each operator in a chain such as `a + b + c` counts as a level, as does each `else if`. */
export const MAX_DEPTH = 128

const PRECEDENCE: Readonly<Record<string, number>> = Object.fromEntries(
  ['||', '&&', '== != === !==', '< <= > >=', '+ -', '* / %'].flatMap((line, level) =>
    line.split(' ').map((operator) => [operator, level + 1]),
  ),
)
const ASSIGNMENT = /^[-+*/%]?=$/
export const KEYWORDS: readonly string[] = ['let', 'const', 'if', 'else', 'return']
const LOOPS = 'there are no loops; the tree runs the code again on each tick'
/** These are still good names for keys, so the advice is given only where a statement starts with one and goes wrong. */
const ADVICE: Readonly<Record<string, string>> = {
  for: LOOPS,
  while: LOOPS,
  do: LOOPS,
  var: 'write "let" in place of "var"',
  switch: 'there is no "switch"; use "if" and "else"',
  function: 'an expression cannot define a function; a game adds them with addFunctions',
}

/** One value, as in a `check`. */
export function parseTerm(text: string): Term {
  return new Parser(text).wholeTerm()
}

/** Statements, as in an `act`. */
export function parseStatements(text: string): Statement {
  return new Parser(text).wholeBlock()
}

class Parser {
  private readonly tokens: Token[]
  private readonly heights = new Map<Term, number>()
  private index = 0
  private depth = 0

  constructor(text: string) {
    if (text.length > MAX_LENGTH) fail(`the code is longer than ${MAX_LENGTH} characters`, MAX_LENGTH)
    this.tokens = tokensOf(text)
    if (this.next.kind === 'end') fail('the code is empty', 0)
  }

  wholeTerm(): Term {
    const term = this.term()
    const { text, start } = this.next
    if (text === '=') fail('only an act can assign; to compare, write "=="', start)
    if (ASSIGNMENT.test(text) || text === '++' || text === '--') fail('only an act can assign', start)
    this.accept(';')
    return this.next.kind === 'end' ? term : this.expected('an operator or the end')
  }

  wholeBlock(): Statement {
    const block = this.block(0)
    return this.next.kind === 'end' ? block : this.expected('a statement')
  }

  private get next(): Token {
    return this.tokens[this.index]!
  }

  private block(at: number): Statement {
    const body: Statement[] = []
    while (this.next.kind !== 'end' && this.next.text !== '}') if (!this.accept(';')) body.push(this.statement())
    return { is: 'block', body, at }
  }

  private statement(): Statement {
    const { text, start: at } = this.next
    this.descend()
    let statement: Statement
    if (this.accept('{')) {
      statement = this.block(at)
      this.expect('}')
    } else if (this.accept('if')) {
      this.expect('(')
      const test = this.term()
      this.expect(')')
      statement = { is: 'if', test, yes: this.statement(), no: this.accept('else') && this.statement(), at }
    } else {
      const advice = own(ADVICE, text)
      if (advice && !/^(?:[-+*/%]?=|\+\+|--|\.)$/.test(this.tokens[this.index + 1]!.text)) fail(advice, at)
      statement = this.simpleStatement()
      if (!this.accept(';') && !this.atEndOfStatement()) this.expected('";" or a new line')
    }
    this.depth--
    return statement
  }

  private simpleStatement(): Statement {
    const { text, start: at } = this.next
    if (this.accept('return')) return { is: 'return', value: this.atEndOfStatement() ? undefined : this.term(), at }
    if (this.accept('let') ?? this.accept('const')) {
      const { text: name, start } = this.name()
      this.expect('=')
      return { is: 'let', name, isConst: text === 'const', value: this.term(), at: start }
    }
    if (text === 'else') fail('this "else" has no "if"', at)
    const prefix = this.accept('++') ?? this.accept('--')
    const target = this.term()
    const increment = prefix ?? (this.next.startsLine ? undefined : (this.accept('++') ?? this.accept('--')))
    if (increment) return this.assignment(target, increment, { is: 'number', value: 1, ...spanOf(increment) })
    if (ASSIGNMENT.test(this.next.text)) return this.assignment(target, this.tokens[this.index++]!, this.term())
    if (target.is === 'call') return { is: 'call', call: target, at }
    if (!this.atEndOfStatement()) this.expected('an operator')
    const advice = target.is === 'binary' && target.operator === '==' ? 'to assign, write "="' : 'assign or return it'
    return fail(`this value is not used; ${advice}`, target.at)
  }

  private assignment(target: Term, { text, start: at }: Token, right: Term): Statement {
    if (target.is !== 'name' && target.is !== 'member') fail('only a key or a variable can be assigned', target.start)
    const operator = text[0] as BinaryOperator
    const span = { start: target.start, end: right.end, at }
    const value = text === '=' ? right : this.checkHeight({ is: 'binary', operator, left: target, right, ...span })
    return { is: 'assign', target, value, at }
  }

  private atEndOfStatement(): boolean {
    const { kind, text, startsLine } = this.next
    return kind === 'end' || startsLine || text === ';' || text === '}' || text === 'else'
  }

  private term(): Term {
    this.descend()
    let term = this.binary(1)
    const symbol = this.accept('?')
    if (symbol) {
      const yes = this.term()
      this.expect(':')
      const no = this.term()
      term = this.checkHeight({
        is: 'conditional',
        test: term,
        yes,
        no,
        start: term.start,
        end: no.end,
        at: symbol.start,
      })
    }
    this.depth--
    return term
  }

  private binary(lowest: number): Term {
    let left = this.unary()
    for (;;) {
      const { text, start: at } = this.next
      const level = own(PRECEDENCE, text) ?? 0
      if (level < lowest) return left
      this.index++
      const right = this.binary(level + 1)
      const operator = text.slice(0, 2) as BinaryOperator
      left = this.checkHeight({ is: 'binary', operator, left, right, start: left.start, end: right.end, at })
    }
  }

  private unary(): Term {
    const symbol = this.accept('-') ?? this.accept('+') ?? this.accept('!')
    if (!symbol) return this.members(this.primary())
    this.descend()
    const operand = this.unary()
    this.depth--
    return this.checkHeight({ is: 'unary', operator: symbol.text as '-', operand, ...spanOf(symbol), end: operand.end })
  }

  private members(first: Term): Term {
    let object = first
    while (this.accept('.')) {
      const { kind, text: name, start: at, end } = this.next
      if (kind !== 'name') this.expected('a name')
      this.index++
      if (this.next.text === '(') fail(`there are no methods; write ${name}(…)`, object.start)
      object = this.checkHeight({ is: 'member', object, name, start: object.start, end, at })
    }
    return object
  }

  private primary(): Term {
    const token = this.next
    const { kind, text } = token
    if (this.accept('(')) {
      const inner = this.term()
      this.expect(')')
      return inner
    }
    if (KEYWORDS.includes(text))
      fail(`expected a value, got "${text}", which can only start a statement of an act`, token.start)
    if (kind === 'symbol' || kind === 'end') this.expected('a value')
    this.index++
    if (kind === 'number') return { is: 'number', value: Number(text), ...spanOf(token) }
    if (kind === 'string') return { is: 'string', value: text.slice(1, -1), ...spanOf(token) }
    if (!this.accept('(')) return { is: 'name', name: text, ...spanOf(token) }
    const args: Term[] = []
    while (this.next.text !== ')' && (args.length === 0 || this.accept(','))) args.push(this.term())
    return this.checkHeight({ is: 'call', name: text, args, ...spanOf(token), end: this.expect(')').end })
  }

  private name(): Token {
    if (this.next.kind !== 'name' || KEYWORDS.includes(this.next.text)) this.expected('a name')
    return this.tokens[this.index++]!
  }

  private accept(text: string): Token | undefined {
    return this.next.text === text ? this.tokens[this.index++] : undefined
  }

  private expect(text: string): Token {
    if (text === ')' && this.next.text === '=') fail('to compare, write "=="', this.next.start)
    return this.accept(text) ?? this.expected(`"${text}"`)
  }

  private expected(wanted: string): never {
    const { kind, text, start } = this.next
    return fail(`expected ${wanted}, got ${kind === 'end' ? 'the end' : describe(text)}`, start)
  }

  private descend(): void {
    if (++this.depth > MAX_DEPTH) failTooDeep(this.next.start)
  }

  /** A chain is read in a loop, but is walked by recursion later, so its height is limited too. */
  private checkHeight(term: Term): Term {
    const height = partsOf(term).reduce((most, part) => Math.max(most, this.heights.get(part) ?? 1), 0) + 1
    if (height > MAX_DEPTH) failTooDeep(term.at)
    this.heights.set(term, height)
    return term
  }
}

function spanOf({ start, end }: Token): Pick<Term, 'start' | 'end' | 'at'> {
  return { start, end, at: start }
}

function failTooDeep(offset: number): never {
  fail(`the code is more than ${MAX_DEPTH} levels deep`, offset)
}
