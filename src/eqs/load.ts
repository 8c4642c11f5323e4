import { checkOptions } from '../core/errors.js'
import { loadByRule } from '../formats/json/load.js'
import { checkFileName } from '../formats/source.js'
import { checkedQuery, QUERY } from './check.js'
import type { Query } from './query.js'

/**
 * Reads a query from JSON text or bytes, with comments and trailing commas, and throws a `FileError` with the position
 * of every fault. JSON that has been parsed already is checked as by `defineQuery`.
 */
export function loadQuery(content: string | Uint8Array | object, options: { readonly file?: string } = {}): Query {
  checkOptions('loadQuery', options, ['file'])
  const { file = 'query' } = options
  checkFileName(file)
  const raw = content instanceof ArrayBuffer ? new Uint8Array(content) : content
  return typeof raw === 'string' || raw instanceof Uint8Array ? loadByRule(QUERY, raw, file) : checkedQuery(file, raw)
}
