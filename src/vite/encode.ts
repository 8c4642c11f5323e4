import { encodingOf } from '../core/text.js'
import { decodeFile, normalizeText } from '../formats/source.js'

const LINES = /[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g
const LINE_END = /\r\n?|\n/

/** The editor's text as the bytes of a file, in the encoding, the byte-order mark and the line ends of `old`. */
export function encodeLike(old: Buffer, text: string): Buffer {
  const encoding = encodingOf(old)
  const mark = new TextDecoder(encoding, { ignoreBOM: true }).decode(old.subarray(0, 4)).startsWith('\uFEFF')
  const content = (mark ? '\uFEFF' : '') + withOldLines(decodeFile(old), normalizeText(text))
  if (encoding === 'utf-8') return Buffer.from(content)
  const bytes = Buffer.from(content, 'utf16le')
  return encoding === 'utf-16be' ? bytes.swap16() : bytes
}

/** A line that has not changed is spelled as it was, with its own line end and its own form of each accent. */
function withOldLines(oldText: string, text: string): string {
  const [oldLines, lines]: [string[], string[]] = [oldText.match(LINES) ?? [], text.match(LINES) ?? []]
  // The common end is set aside, or a line such as `},` would be matched with the wrong one of its kind.
  const commonEnd: string[] = []
  while (oldLines.length > 0 && normalizeText(oldLines.at(-1)!) === lines.at(-1)) {
    commonEnd.push(oldLines.pop()!)
    lines.pop()
  }
  const spellings = new Map<string, string[]>()
  for (const line of oldLines.toReversed()) {
    const key = normalizeText(line)
    if (!spellings.has(key)) spellings.set(key, [])
    spellings.get(key)!.push(line)
  }
  const lineEndAt = (index: number): string =>
    (LINE_END.exec(oldLines[index] ?? '') ?? LINE_END.exec(oldText))?.[0] ?? '\n'
  const start = lines.map((line, index) => spellings.get(line)?.pop() ?? line.replace('\n', lineEndAt(index)))
  return start.join('') + commonEnd.reverse().join('')
}
