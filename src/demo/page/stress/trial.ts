import { type Costs, holds } from './search.js'
import { median, sum } from './statistics.js'

/** A phase ends after this many frames or this many ms, whichever comes first. */
const WARM_UP = { frames: 15, ms: 400 }
const MEASURE = { frames: 45, ms: 1200 }
/** Frame times are averaged in groups of this many, since a plain median would miss every third being late. */
const GROUP = 5
/** A crowd that would not even hold this share of the rate is not measured again. */
const HOPELESS = 1 / 3

/** Measures one crowd size: a warm-up, and then the median costs of its frames. */
export class Trial {
  private frames: Costs[] = []
  private isWarm = false
  private hasFailed = false
  private readonly hz: number

  constructor(hz: number) {
    this.hz = hz
  }

  /** Returns the costs once it has seen enough. */
  add(frame: Costs): Costs | undefined {
    this.frames.push(frame)
    const { frames, isWarm } = this
    const phase = isWarm ? MEASURE : WARM_UP
    const times = frames.map(({ frameMs }) => frameMs)
    const isEnough = frames.length % GROUP === 0 && (frames.length >= phase.frames || sum(times) >= phase.ms)
    // Very slow frames do not wait for a full group, but one frame alone may be a hitch.
    const isOverdue = frames.length > 1 && frames.length < GROUP && sum(times) >= 2 * phase.ms
    if (!isEnough && !isOverdue) return undefined
    this.frames = []
    this.isWarm = true
    if (!isWarm) return undefined

    const meanOf = (group: number): number => sum(times.slice(group * GROUP, (group + 1) * GROUP)) / GROUP
    const means = Array.from({ length: times.length / GROUP }, (_, group) => meanOf(group))
    const costs = {
      tickMs: median(frames.map(({ tickMs }) => tickMs)),
      renderMs: median(frames.map(({ renderMs }) => renderMs)),
      frameMs: median(isOverdue ? times : means),
    }
    // One spurious failure would cap the whole search, so a failure is measured a second time.
    if (holds(costs, this.hz) || this.hasFailed || !holds(costs, this.hz * HOPELESS)) return costs
    this.hasFailed = true
    return undefined
  }
}
