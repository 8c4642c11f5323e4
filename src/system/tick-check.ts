import { TICKS_PER_AUDIT } from '../compiler/tree-parts.js'
import { warnOnce } from '../core/warnings.js'

/** Seconds of the trees' time for which a system's work may wait for its first tick. */
const MAX_WAIT = 2
/** A smaller `dt` is never taken for milliseconds. This one would be 250 frames a second. */
const MIN_MILLISECONDS = 4
/** `dt` is compared with the wall clock over this many ticks, a few times at most. */
const SAMPLE_TICKS = 30
const SAMPLES = 4
/** The share by which the two may differ, and still count as the same. */
const TOLERANCE = 0.1

/** Warns of a system's `tick` that is never called, or is called with milliseconds. Nothing here affects a simulation. */
export class TickCheck {
  private readonly neverTicked: string
  private readonly hasWork: () => boolean
  private hasTicked = false
  private waited = 0
  /** The trees' time at the last audit that found work. */
  private lastSeen = Infinity
  private samplesLeft = SAMPLES
  /** Of the sample under way. `frames` counts the ticks after which the game returned to the event loop. */
  private ticks = 0
  private frames = 0
  private total = 0
  private startedAt = 0
  private isInFrame = false

  /** `effect` says what goes wrong without a tick, while `hasWork`. */
  constructor(creator: string, effect: string, hasWork: () => boolean) {
    this.neverTicked = `the system from ${creator} has never been ticked, so ${effect}. Call its tick(dt) in every frame, as well as the behavior system's`
    this.hasWork = hasWork
  }

  /** Call it from the system's `tick`. */
  note(dt: number): void {
    this.hasTicked = true
    if (dt >= MIN_MILLISECONDS && this.samplesLeft > 0) this.sample(dt)
  }

  /** Runs now and then in the trees' tick. */
  audit(clock: { readonly time: number; readonly dt: number }): void {
    if (this.hasTicked || !this.hasWork()) return
    // A restore moves the time, and a gap without work is no wait, so no more counts than the ticks since the last audit.
    this.waited += Math.max(0, Math.min(clock.time - this.lastSeen, TICKS_PER_AUDIT * clock.dt))
    this.lastSeen = clock.time
    if (this.waited >= MAX_WAIT) warnOnce(this.neverTicked)
  }

  /** A large `dt` may be meant. It is a mistake if it keeps pace with the wall clock's milliseconds, frame after frame. */
  private sample(dt: number): void {
    if (this.ticks++ === 0) {
      this.startedAt = Date.now()
      this.total = this.frames = 0
      return
    }
    this.total += dt
    this.countFrame()
    if (this.ticks <= SAMPLE_TICKS) return
    const matchesClock = Math.abs(Date.now() - this.startedAt - this.total) <= TOLERANCE * this.total
    if (matchesClock && this.frames >= SAMPLE_TICKS / 2)
      warnOnce('tick(dt) takes seconds, but it seems to be given milliseconds. Divide dt by 1000')
    this.ticks = 0
    this.samplesLeft--
  }

  /** A test's loop may take `dt` milliseconds a tick by chance, but it does not wait between its ticks. */
  private countFrame(): void {
    if (this.isInFrame) return
    this.isInFrame = true
    Promise.resolve().then(() => {
      this.isInFrame = false
      this.frames++
    })
  }
}
