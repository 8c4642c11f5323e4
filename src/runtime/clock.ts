/** A behavior system's time. Nothing else writes it, apart from a restore. */
export class Clock {
  // NaN makes V8 keep these as raw doubles from the start, so that writing one allocates nothing.
  /** The sum of every `dt` so far. */
  time: number = Number.NaN
  /** Of the latest tick. */
  dt: number = Number.NaN
  /** Differs in every tick, for caches that last one. A restore does not turn it back. */
  ticks = 0
  private isBehind = false

  constructor() {
    this.time = 0
  }

  /** Starts a tick. The time moves at the next `catchUp`. */
  advance(dt: number): void {
    this.ticks++
    this.dt = dt
    this.isBehind = true
  }

  /** Programs call this, because they are optimised. Code that runs only once a tick would allocate for the sum. */
  catchUp(): void {
    if (this.isBehind) this.time += this.dt
    this.isBehind = false
  }
}

/** For a worker thread: copies the main thread's clock from shared memory. */
export function copyClock(clock: Clock, shared: Float64Array, timeAt: number, dtAt: number): void {
  clock.time = shared[timeAt]!
  clock.dt = shared[dtAt]!
}
