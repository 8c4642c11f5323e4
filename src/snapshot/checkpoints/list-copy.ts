/** A copy of a list of references. */
export class ListCopy {
  readonly items: unknown[] = []

  save(list: ArrayLike<unknown>): void {
    const { items } = this
    if (items.length !== list.length) items.length = list.length
    for (let i = 0; i < list.length; i++) items[i] = list[i]
  }

  /** `replacements` has the objects that take the place of saved ones. */
  load(list: unknown[], replacements?: ReadonlyMap<unknown, unknown>): void {
    const { items } = this
    if (list.length !== items.length) list.length = items.length
    for (let i = 0; i < items.length; i++) list[i] = replacements?.has(items[i]) ? replacements.get(items[i]) : items[i]
  }
}
