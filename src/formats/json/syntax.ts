import { createScanner, type Node, type ParseErrorCode, parseTree, printParseErrorCode, visit } from 'jsonc-parser'
import { MAX_DEPTH } from '../../core/check.js'
import { describe } from '../../core/errors.js'
import { MAX_NESTING } from '../../core/text.js'
import { type Located, locatedList, locatedRecord } from '../located.js'
import { type Faults, MAX_VALUES, type Source } from '../source.js'

const SYNTAX = { allowTrailingComma: true }

const CAUSES: Record<string, string> = {
  InvalidSymbol: 'unexpected text; names and strings need double quotes',
  PropertyNameExpected: 'expected a name in double quotes',
  ValueExpected: 'expected a value',
  ColonExpected: 'expected ":"',
  CommaExpected: 'expected ","',
  CloseBraceExpected: 'expected "}"',
  CloseBracketExpected: 'expected "]"',
  EndOfFileExpected: 'expected the end of the file',
  UnexpectedEndOfComment: 'this comment never ends',
  UnexpectedEndOfString: 'this string never ends',
  InvalidCharacter: 'this string holds a raw tab or control character',
  InvalidEscapeCharacter: 'this string has a bad escape',
  InvalidUnicode: 'this string has a bad escape',
}

/** JSON with comments and trailing commas. Only the first syntax fault is reported, as the rest follow from it. */
export function parseJson(source: Source, faults: Faults): Located {
  checkLimits(source, faults)
  const onError = (error: ParseErrorCode, offset: number): never =>
    faults.stop({ source, offset }, CAUSES[printParseErrorCode(error)] ?? 'this is not a valid number')
  // `parseTree` recovers from errors and collects them all, so look for the first one beforehand.
  visit(source.text, { onError }, SYNTAX)
  const top = parseTree(source.text, [], SYNTAX)

  const locate = ({ type, offset, children = [], value }: Node): Located => {
    const at = { source, offset }
    if (type === 'array') return locatedList(at, children.map(locate))
    if (type !== 'object') return { at, value }
    const fields = new Map<string, Located>()
    for (const field of children) {
      const [name, content] = field.children as [Node, Node]
      const nameAt = { source, offset: name.offset }
      if (fields.has(name.value)) faults.add(nameAt, `duplicate key ${describe(name.value)}`)
      else fields.set(name.value, { ...locate(content), nameAt })
    }
    return locatedRecord(at, fields)
  }
  return locate(top!)
}

/** The parser recurses and keeps all that it reads, so this measures the text first. */
function checkLimits(source: Source, faults: Faults): void {
  const { text } = source
  const scanner = createScanner(text, true)
  const open: string[] = []
  let values = 0
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const offset = scanner.getTokenOffset()
    const mark = text[offset]
    if (mark === '{' || mark === '[') open.push(mark === '{' ? '}' : ']')
    else if (mark === open.at(-1)) open.pop()
    // A colon cancels the count of the field name before it.
    values += mark === ':' ? -1 : Number(mark !== ',' && mark !== '}' && mark !== ']')
    if (values > MAX_VALUES) faults.stop({ source, offset }, `the file holds more than ${MAX_VALUES} values`)
    if (open.length > MAX_NESTING)
      faults.stop({ source, offset }, `nested too deeply; a tree may have ${MAX_DEPTH} levels, and JSON ${MAX_NESTING}`)
  }
}
