/** Levels of lists and objects in any JSON file. It bounds the stack of whatever walks the data. */
export const MAX_NESTING = 500
/** Lists and objects in plain JSON. Each takes about 70 bytes once parsed, from as few as 3 of text. */
const MAX_CONTAINERS = 10_000_000
const TOO_DEEP = `it is nested more than ${MAX_NESTING} levels deep`

/** Gets the cause, and if it lies in the text, the text and the offset. */
type Refuse = (cause: string, text?: string, offset?: number) => never

/** `size` is in bytes, or in characters for text. Call it before reading a file whose size is known. */
export function checkSize(size: number, limit: number, refuse: Refuse): void {
  if (size > limit) refuse(`the file is larger than ${limit / 2 ** 20} MiB`)
}

/** Call it on parsed data before anything walks that recursively. It also refuses a cycle. */
export function checkNesting(data: unknown, refuse: Refuse, depth = 1): void {
  if (typeof data !== 'object' || data === null || ArrayBuffer.isView(data)) return
  if (depth > MAX_NESTING) refuse(TOO_DEEP)
  for (const part of Array.isArray(data) ? data : Object.values(data)) checkNesting(part, refuse, depth + 1)
}

/** A file's text, from UTF-8 or UTF-16, with or without a byte-order mark. */
export function decodeText(content: string | Uint8Array, sizeLimit: number, refuse: Refuse): string {
  checkSize(content.length, sizeLimit, refuse)
  if (typeof content === 'string') return content.replace(/^\uFEFF/, '')
  const encoding = encodingOf(content)
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(content)
  } catch {
    const text = new TextDecoder(encoding).decode(content)
    return refuse('this is neither UTF-8 nor UTF-16; save the file as UTF-8', text, text.indexOf('\uFFFD'))
  }
}

/** These formats start with an ASCII character, so UTF-16 shows even without a mark. */
export function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || second === 0) return 'utf-16le'
  return (first === 0xfe && second === 0xff) || first === 0 ? 'utf-16be' : 'utf-8'
}

/** `JSON.parse`, after refusing text that is empty or beyond the limits above. `onSyntaxError` gets its error. */
export function parsePlainJson(text: string, refuse: Refuse, onSyntaxError: (error: unknown) => unknown): unknown {
  if (text.trim() === '') refuse('the file is empty')
  for (let i = 0, depth = 0, containers = 0, inString = false; i < text.length; i++) {
    const mark = text[i]
    if (mark === '\\') i++
    else if (mark === '"') inString = !inString
    else if (!inString && (mark === ']' || mark === '}')) depth--
    else if (!inString && (mark === '[' || mark === '{')) {
      if (++depth > MAX_NESTING) refuse(TOO_DEEP)
      if (++containers > MAX_CONTAINERS) refuse(`the file holds more than ${MAX_CONTAINERS} lists and objects`)
    }
  }
  try {
    return JSON.parse(text)
  } catch (error) {
    return onSyntaxError(error)
  }
}
