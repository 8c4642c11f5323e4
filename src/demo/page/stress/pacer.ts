import type { Costs } from './search.js'

/** The longest that work goes on before the page gets a frame, in ms. */
const SLICE = 50

/** Thrown at whatever is waiting for a frame when the test is stopped. */
export class Stopped extends Error {}

/** What long work needs in order to share a thread with the page. */
export type Pace = Pick<Pacer, 'now' | 'isFrameDue' | 'frame'>

/** Lets the test's stages wait for frames, and keeps their time. */
export class Pacer {
  /** Counts the times that the tab was hidden or shown. A measurement that spans one is void. */
  interruptions = 0
  readonly now: () => number
  private lastFrame: number
  private total = 0
  private isHidden = false
  private isStopped = false
  private wake: ((costs: Costs | undefined) => void) | undefined

  constructor(now: () => number) {
    this.now = now
    this.lastFrame = now()
  }

  /** In ms, without the time for which the tab was hidden. */
  get elapsed(): number {
    return this.total + (this.isHidden ? 0 : this.now() - this.lastFrame)
  }

  get isFrameDue(): boolean {
    return this.now() - this.lastFrame >= SLICE
  }

  /** Call it on every frame of the page. */
  onFrame(costs: Costs | undefined): void {
    this.lap()
    if (!this.isHidden) this.wake?.(costs)
  }

  setHidden(isHidden: boolean): void {
    this.lap()
    this.isHidden = isHidden
    this.interruptions++
  }

  stop(): void {
    this.isStopped = true
    this.wake?.(undefined)
  }

  /** The next frame's costs, if it ticked and drew. */
  async frame(): Promise<Costs | undefined> {
    const costs = this.isStopped ? undefined : await new Promise<Costs | undefined>((wake) => (this.wake = wake))
    if (this.isStopped) throw new Stopped()
    return costs
  }

  private lap(): void {
    this.total = this.elapsed
    this.lastFrame = this.now()
  }
}
