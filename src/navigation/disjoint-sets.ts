/** The "find" of union-find, with path halving. */
export function rootOf(parents: Int32Array, member: number): number {
  let root = member
  while (parents[root] !== root) root = parents[root] = parents[parents[root]!]!
  return root
}

/** Union-find over the numbers below a count. A set is known by its least member. */
export class DisjointSets {
  private readonly parents: Int32Array

  constructor(count: number) {
    this.parents = new Int32Array(count)
    this.clear()
  }

  /** Puts each number in a set of its own. */
  clear(): void {
    for (let i = 0; i < this.parents.length; i++) this.parents[i] = i
  }

  of(member: number): number {
    return rootOf(this.parents, member)
  }

  join(a: number, b: number): void {
    const one = this.of(a)
    const other = this.of(b)
    this.parents[Math.max(one, other)] = Math.min(one, other)
  }
}
