import type { Json } from '../../core/data.js'
import { hashOf } from '../../core/hash.js'
import type { KeyType } from '../../core/keys.js'

type Codec = Exclude<KeyType['codec'], 'transient' | undefined>

/** Objects that only a key's codec can save. */
export class CodedValues {
  /** As of the last `prepare`: the new objects that codecs made, by the one that each stands for. */
  replacements: Map<unknown, unknown> | undefined
  private saved: { readonly value: object; readonly codec: Codec; readonly data: Json }[] = []

  clear(): void {
    if (this.saved.length > 0) this.saved = []
  }

  add(value: object, codec: Codec): void {
    this.saved.push({ value, codec, data: structuredClone(codec.save(value)) as Json })
  }

  /** Runs the game's codecs, which may throw. An object that has not changed is kept, unless `replacesAll`. */
  prepare(replacesAll: boolean): void {
    this.replacements = undefined
    for (let i = 0; i < this.saved.length; i++) {
      const { value, codec, data } = this.saved[i]!
      if (!replacesAll && hashOf(codec.save(value)) === hashOf(data)) continue
      this.replacements ??= new Map()
      this.replacements.set(value, codec.load(structuredClone(data)))
    }
  }
}
