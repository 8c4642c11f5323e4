import type { Faults, Source, SourcePosition } from '../source.js'

export interface Token {
  readonly kind: 'word' | 'string' | 'mark' | 'end'
  readonly text: string
  readonly at: SourcePosition
}

const MARKS = '{}()[],'

/** MDSL's words, strings and brackets, read one ahead. */
export class Tokens {
  next: Token
  private offset = 0
  private readonly source: Source
  private readonly faults: Faults

  constructor(source: Source, faults: Faults) {
    this.source = source
    this.faults = faults
    this.next = this.scan()
  }

  take(): Token {
    const taken = this.next
    this.next = this.scan()
    return taken
  }

  /** Takes the next token if it is one of these marks or keywords, in any case. */
  accept(...wanted: string[]): Token | undefined {
    return this.next.kind !== 'string' && wanted.includes(this.next.text.toLowerCase()) ? this.take() : undefined
  }

  private scan(): Token {
    const { source } = this
    const { text } = source
    this.skipBlanks()
    const start = this.offset
    const token = (kind: Token['kind'], content: string): Token => ({
      kind,
      text: content,
      at: { source, offset: start },
    })
    const first = text[start]
    if (first === undefined) return token('end', '')
    this.offset++
    if (MARKS.includes(first)) return token('mark', first)
    if (first === '"') {
      while (text[this.offset] !== '"') {
        if (this.offset >= text.length) this.faults.stop({ source, offset: start }, 'this string never ends')
        this.offset += text[this.offset] === '\\' ? 2 : 1
      }
      // A quote is the only thing that mistreevous lets a backslash escape.
      return token(
        'string',
        text
          .slice(start + 1, this.offset++)
          .replaceAll('\\"', '"')
          .replaceAll('\r\n', '\n'),
      )
    }
    while (
      this.offset < text.length &&
      !/[\s{}()[\],"]/.test(text[this.offset]!) &&
      !text.startsWith('/*', this.offset)
    )
      this.offset++
    return token('word', text.slice(start, this.offset))
  }

  private skipBlanks(): void {
    const { source } = this
    for (;;) {
      while (/\s/.test(source.text[this.offset] ?? '')) this.offset++
      if (!source.text.startsWith('/*', this.offset)) return
      const end = source.text.indexOf('*/', this.offset + 2)
      if (end < 0) this.faults.stop({ source, offset: this.offset }, 'this comment never ends')
      this.offset = end + 2
    }
  }
}
