/** A stretch of the text, from `start` up to `end`. */
export interface Span {
  readonly start: number
  readonly end: number
}

export type BinaryOperator = '+' | '-' | '*' | '/' | '%' | '<' | '<=' | '>' | '>=' | '==' | '!=' | '&&' | '||'

/** A part of the text that has a value. A fault in it is reported at `at`: its operator, or its name. */
export type Term = Span & { readonly at: number } & (
    | { readonly is: 'number'; readonly value: number }
    | { readonly is: 'string'; readonly value: string }
    | { readonly is: 'name'; readonly name: string }
    | { readonly is: 'member'; readonly object: Term; readonly name: string }
    | { readonly is: 'call'; readonly name: string; readonly args: readonly Term[] }
    | { readonly is: 'unary'; readonly operator: '-' | '+' | '!'; readonly operand: Term }
    | { readonly is: 'binary'; readonly operator: BinaryOperator; readonly left: Term; readonly right: Term }
    | { readonly is: 'conditional'; readonly test: Term; readonly yes: Term; readonly no: Term }
  )

export type TermOf<Is extends Term['is']> = Extract<Term, { is: Is }>

/** `a += b` and `a++` are read as plain assignments. */
export type Statement = { readonly at: number } & (
  | { readonly is: 'let'; readonly name: string; readonly isConst: boolean; readonly value: Term }
  | { readonly is: 'assign'; readonly target: Term; readonly value: Term }
  | { readonly is: 'if'; readonly test: Term; readonly yes: Statement; readonly no: Statement | undefined }
  | { readonly is: 'block'; readonly body: readonly Statement[] }
  | { readonly is: 'return'; readonly value: Term | undefined }
  | { readonly is: 'call'; readonly call: TermOf<'call'> }
)

export type StatementOf<Is extends Statement['is']> = Extract<Statement, { is: Is }>

export function partsOf(term: Term): readonly Term[] {
  switch (term.is) {
    case 'member':
      return [term.object]
    case 'call':
      return term.args
    case 'unary':
      return [term.operand]
    case 'binary':
      return [term.left, term.right]
    case 'conditional':
      return [term.test, term.yes, term.no]
    default:
      return []
  }
}
