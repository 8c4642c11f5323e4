const MOST_STEPS = 500

/** Undo and redo over whole states. */
export class History<State> {
  current: State
  private readonly past: State[] = []
  private future: State[] = []
  private run: unknown

  constructor(first: State) {
    this.current = first
  }

  get canUndo(): boolean {
    return this.past.length > 0
  }

  get canRedo(): boolean {
    return this.future.length > 0
  }

  /** Changes in a row with the same `run`, such as the letters of a word, make one step. */
  push(state: State, run?: unknown): void {
    if (run === undefined || run !== this.run) this.past.push(this.current)
    // The first state stays, so that undoing always ends there.
    if (this.past.length > MOST_STEPS) this.past.splice(1, 1)
    this.current = state
    this.future = []
    this.run = run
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
    this.run = undefined
  }
}
