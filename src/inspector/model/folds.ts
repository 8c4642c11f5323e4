/** At most this many nodes start unfolded, unless the root alone has more children. */
const MAX_UNFOLDED = 150
/** A larger tree does not fit the panel, and so starts with only its active path unfolded. */
const LARGEST_SHOWN_WHOLE = 30

/** Which nodes of one tree hide their children. */
export class Folds {
  nodes: Set<number>
  /** While true, all but the active path is folded, and the folds follow that path as it changes. */
  isAutomatic: boolean
  readonly children: readonly number[][]
  private readonly roots: readonly number[]
  private path = ''

  constructor(children: readonly number[][], roots: readonly number[] = [0]) {
    this.children = children
    this.roots = roots
    this.nodes = initialFolds(children, roots)
    this.isAutomatic = children.length > LARGEST_SHOWN_WHOLE
  }

  toggle(node: number): void {
    this.isAutomatic = false
    if (!this.nodes.delete(node)) this.nodes.add(node)
  }

  unfoldBranch(node: number): void {
    this.isAutomatic = false
    const branch = [node]
    for (const id of branch) {
      this.nodes.delete(id)
      for (const child of this.children[id]!) branch.push(child)
    }
  }

  /** The same folds on another version of the tree. `origins` gives the old id of each of its nodes. */
  carriedTo(children: readonly number[][], roots: readonly number[], origins: readonly number[]): Folds {
    const next = new Folds(children, roots)
    // A branch that is new stays as it would start, so that opening a huge file does not draw all of it.
    const isFolded = (id: number): boolean => (origins[id]! < 0 ? next.nodes.has(id) : this.nodes.has(origins[id]!))
    next.nodes = new Set([...children.keys()].filter((id) => children[id]!.length > 0 && isFolded(id)))
    next.isAutomatic = this.isAutomatic
    return next
  }

  setAutomatic(isOn: boolean): void {
    this.isAutomatic = isOn
    this.nodes = initialFolds(this.children, this.roots)
    this.path = ''
  }

  /** Returns true if the folds changed. With no active path, the initial folds are restored. */
  follow(active: readonly number[]): boolean {
    const { children } = this
    if (!this.isAutomatic) return false
    const isParent = (id: number): boolean => children[id]!.length > 0
    const path = active.filter(isParent).join()
    if (path === this.path) return false
    this.path = path
    const isIdle = (id: number): boolean => isParent(id) && !active.includes(id)
    this.nodes = path === '' ? initialFolds(children, this.roots) : new Set([...children.keys()].filter(isIdle))
    return true
  }
}

/** Opens a large tree level by level while there is room, and folds the rest. */
function initialFolds(children: readonly number[][], roots: readonly number[]): Set<number> {
  const folded = new Set(children.keys())
  const shown = [...roots]
  for (const id of shown) {
    if (id > 0 && shown.length + children[id]!.length > MAX_UNFOLDED && children[id]!.length > 0) continue
    folded.delete(id)
    for (const child of children[id]!) shown.push(child)
  }
  for (const id of folded) if (children[id]!.length === 0) folded.delete(id)
  return folded
}
