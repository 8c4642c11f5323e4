import { printParseErrorCode, visit } from 'jsonc-parser'
import { messageOf } from '../core/errors.js'
import { parsePlainJson } from '../core/text.js'

/** `JSON.parse` is fast, but not every engine says where a fault is. So faulty text is read again to find it. */
export function readJson(text: string, refuse: (cause: string) => never): unknown {
  return parsePlainJson(text, refuse, (error) => {
    const onError = (code: number, _offset: number, _length: number, line: number, column: number): never => {
      const cause = printParseErrorCode(code)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase()
      return refuse(`this is not valid JSON: ${cause} (line ${line + 1}, column ${column + 1})`)
    }
    visit(text, { onError }, { disallowComments: true })
    return refuse(`this is not valid JSON: ${messageOf(error)}`)
  })
}
