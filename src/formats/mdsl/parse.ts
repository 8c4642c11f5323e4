import { MAX_DEPTH, MAX_NODES } from '../../core/check.js'
import { describe, unknownName } from '../../core/errors.js'
import { type Located, locatedList, locatedRecord } from '../located.js'
import { type Faults, MAX_VALUES, type Source, type SourcePosition } from '../source.js'
import { ATTRIBUTES, GUARDS, NODE_KEYWORDS } from './forms.js'
import { type Token, Tokens } from './tokens.js'

type Fields = Map<string, Located>

const LITERALS = new Map([
  ['null', null],
  ['true', true],
  ['false', false],
])

/** Reads MDSL into the shape of mistreevous's JSON, so that one reader checks both. */
export function parseMdsl(source: Source, faults: Faults): Located {
  const parser = new Parser(new Tokens(source, faults), faults)
  const roots: Located[] = []
  while (parser.tokens.next.kind !== 'end') {
    if (roots.length >= MAX_NODES) faults.stop(parser.tokens.next.at, `the file has more than ${MAX_NODES} roots`)
    roots.push(parser.node(0))
  }
  return locatedList({ source, offset: 0 }, roots)
}

class Parser {
  readonly tokens: Tokens
  private readonly faults: Faults
  private nodes = 0
  private values = 0

  constructor(tokens: Tokens, faults: Faults) {
    this.tokens = tokens
    this.faults = faults
  }

  node(depth: number): Located {
    const { tokens, faults } = this
    if (tokens.next.kind !== 'word') this.expected('a node')
    const { at, text } = tokens.take()
    const type = text.toLowerCase()
    // A root does not count toward the limits.
    if (depth > MAX_DEPTH) faults.stop(at, `the tree is more than ${MAX_DEPTH} levels deep`)
    if (depth > 0 && ++this.nodes > MAX_NODES) faults.stop(at, `the file has more than ${MAX_NODES} nodes`)
    if (type.startsWith('//')) faults.stop(at, 'MDSL has only /* */ comments')
    if (ATTRIBUTES.includes(type)) faults.stop(at, `"${type}" belongs after a node's name and arguments`)
    const keyword = NODE_KEYWORDS.get(type)
    if (!keyword) return this.skipUnknown(text, at, depth)
    const fields: Fields = new Map([['type', { at, value: type }]])

    const args = this.arguments()
    if (keyword.argsField === 'call') this.call(fields, at, args)
    else if (args.length > 0) this.setting(fields, type, keyword.argsField, args)
    this.attributes(fields)

    if (keyword.childField === 'children') fields.set('children', locatedList(at, this.block(depth)))
    if (keyword.childField === 'child') {
      const [child, second] = this.block(depth)
      if (child) fields.set('child', child)
      if (second?.fields) faults.add(second.at, `${type} takes one child; put them in a sequence`)
    }
    return locatedRecord(at, fields)
  }

  /** Reads past a misspelt node, so that the faults after it are found as well. */
  private skipUnknown(name: string, at: SourcePosition, depth: number): Located {
    const cause = unknownName('node', name, [...NODE_KEYWORDS.keys(), ...ATTRIBUTES])
    if (depth === 0) this.faults.stop(at, cause)
    this.faults.add(at, cause)
    this.arguments()
    this.attributes(new Map())
    if (this.tokens.next.kind === 'mark' && this.tokens.next.text === '{') this.block(depth)
    return { at, value: undefined }
  }

  private block(depth: number): Located[] {
    const open = this.tokens.accept('{') ?? this.expected('"{"')
    const nodes: Located[] = []
    while (!this.tokens.accept('}')) {
      if (this.tokens.next.kind === 'end') this.faults.stop(open.at, 'this "{" is never closed')
      nodes.push(this.node(depth + 1))
    }
    return nodes
  }

  private arguments(): Token[] {
    const { tokens } = this
    const open = tokens.accept('(', '[')
    const close = open?.text === '(' ? ')' : ']'
    const args: Token[] = []
    while (open && !tokens.accept(close)) {
      if (tokens.next.kind === 'mark' || tokens.next.kind === 'end') this.expected(`an argument or "${close}"`)
      if (++this.values > MAX_VALUES) this.faults.stop(tokens.next.at, `the file holds more than ${MAX_VALUES} values`)
      args.push(tokens.take())
      if (!tokens.accept(',') && !(tokens.next.text === close && tokens.next.kind !== 'string'))
        this.expected(`"," or "${close}"`)
    }
    return args
  }

  private setting(fields: Fields, type: string, field: string | undefined, args: readonly Token[]): void {
    const [first, second] = args as [Token, Token?]
    if (field === undefined) this.faults.add(first.at, `${type} takes no arguments`)
    else if (field === 'id' || field === 'ref') {
      if (second || !isName(first)) this.faults.add((second ?? first).at, `${type} takes one name, without quotes`)
      fields.set(field, { at: first.at, value: first.text })
    } else {
      const values = args.map((token) => ({ at: token.at, value: isName(token) ? token.text : literalOf(token) }))
      fields.set(field, second || field === 'weights' ? locatedList(first.at, values) : values[0]!)
    }
  }

  private call(fields: Fields, at: SourcePosition, [name, ...args]: readonly Token[]): Fields {
    if (!name || !isName(name))
      this.faults.stop(name?.at ?? at, "expected a function's name in brackets, without quotes")
    for (const bare of args.filter(isName)) {
      this.faults.add(bare.at, `${describe(bare.text)} is no argument; put text in double quotes, and $ before a key`)
    }
    const values = args.map((token) => ({ at: token.at, value: literalOf(token) ?? null }))
    return fields.set('call', { at: name.at, value: name.text }).set('args', locatedList(name.at, values))
  }

  private attributes(fields: Fields): void {
    const { tokens } = this
    for (let word = tokens.accept(...ATTRIBUTES); word; word = tokens.accept(...ATTRIBUTES)) {
      const name = word.text.toLowerCase()
      if (fields.has(name)) this.faults.add(word.at, `this node has "${name}" already`)
      const attribute = this.call(new Map(), word.at, this.arguments())
      if (GUARDS.includes(name) && tokens.accept('then')) {
        const outcome = tokens.accept('succeed', 'fail') ?? this.expected('"succeed" or "fail"')
        attribute.set('succeedOnAbort', { at: outcome.at, value: outcome.text.toLowerCase() === 'succeed' })
      }
      fields.set(name, locatedRecord(word.at, attribute))
    }
  }

  private expected(wanted: string): never {
    const { at, kind, text } = this.tokens.next
    return this.faults.stop(at, `expected ${wanted}, got ${kind === 'end' ? 'the end of the file' : describe(text)}`)
  }
}

/** Undefined for a bare name. */
function literalOf({ kind, text }: Token): unknown {
  if (kind === 'string') return text
  if (LITERALS.has(text)) return LITERALS.get(text)
  if (/^\$[\p{L}_]/u.test(text)) return { $: text.slice(1) }
  return Number.isFinite(Number(text)) ? Number.parseFloat(text) : undefined
}

function isName(token: Token): boolean {
  return literalOf(token) === undefined
}
