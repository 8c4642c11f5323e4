import { isJson, type Json } from '../../core/data.js'
import { PicketError } from '../../core/errors.js'
import type { KeyType } from '../../core/keys.js'
import type { RefCodec } from '../layout.js'
import { damaged, loadedByGame } from './format.js'

/** Saves a value as a list of one copy, and undefined as an empty list. There is none for a transient key. */
export function objectCodec(what: string, { codec }: KeyType): RefCodec | undefined {
  if (codec === 'transient') return undefined
  return {
    save(value) {
      if (value === undefined) return []
      const data = codec ? codec.save(value) : value
      if (isJson(data)) return [copyOfData(data)]
      throw new PicketError(`${what} holds something that is not plain data; give key.object a codec, or 'transient'`)
    },
    load(data) {
      if (!Array.isArray(data)) return damaged(`${what} cannot be read`)
      const copy = data.length === 0 ? undefined : copyOfData(data[0])
      const value = codec && copy !== undefined ? loadedByGame(what, () => codec.load(copy)) : copy
      return () => value
    },
  }
}

/** Through text, so that a snapshot is the same before and after it is stored. */
export function copyOfData(data: Json): Json {
  return JSON.parse(JSON.stringify(data))
}
