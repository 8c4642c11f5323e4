const MAX_STEPS = 500

/** Undo and redo over whole states. */
export class History<State> {
  current: State
  private readonly past: State[] = []
  private future: State[] = []
  private undoGroup: unknown

  constructor(first: State) {
    this.current = first
  }

  get canUndo(): boolean {
    return this.past.length > 0
  }

  get canRedo(): boolean {
    return this.future.length > 0
  }

  /** Consecutive changes with the same `undoGroup`, such as the letters of a word, are undone as one. */
  push(state: State, undoGroup?: unknown): void {
    if (undoGroup === undefined || undoGroup !== this.undoGroup) this.past.push(this.current)
    // The first state stays, so that undoing always ends there.
    if (this.past.length > MAX_STEPS) this.past.splice(1, 1)
    this.current = state
    this.future = []
    this.undoGroup = undoGroup
  }

  undo(): void {
    this.shift(this.past, this.future)
  }

  redo(): void {
    this.shift(this.future, this.past)
  }

  private shift(from: State[], to: State[]): void {
    if (from.length === 0) return
    to.push(this.current)
    this.current = from.pop()!
    this.undoGroup = undefined
  }
}
