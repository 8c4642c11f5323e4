import { describe, PicketError } from '../core/errors.js'

/** Tags as indexes into a list, where 0 is none. Each name starts with `#`, so that an empty tag differs from none. */
export class Tags {
  private readonly names = ['']
  private readonly numbers = new Map<string, number>()
  readonly field: { readonly oneOf: readonly string[]; readonly grows: true } = { oneOf: this.names, grows: true }

  numberOf(tag: string | undefined): number {
    return tag === undefined ? 0 : (this.numbers.get(tag) ?? this.add(tag))
  }

  nameOf(number: number): string | undefined {
    return number === 0 ? undefined : this.names[number]!.slice(1)
  }

  private add(tag: string): number {
    if (typeof tag !== 'string') throw new PicketError(`tag must be a string, got ${describe(tag)}`)
    // A restore may have listed it already.
    const listed = this.names.indexOf(`#${tag}`)
    this.numbers.set(tag, listed < 0 ? this.names.push(`#${tag}`) - 1 : listed)
    return this.numbers.get(tag)!
  }
}
