import { type Costs, holds } from './search.js'

/** A phase ends after this many frames or this many ms, whichever comes first. */
const WARM_UP = { frames: 15, ms: 400 }
const MEASURE = { frames: 45, ms: 1200 }
/** Frame times are averaged in runs of this many, because a plain median is blind to every third frame being late. */
const RUN = 5

/** Turns the frames of one crowd into its costs. */
export class Trial {
  private frames: Costs[] = []
  private isWarm = false
  private hasFailed = false

  /** Returns the costs once it has seen enough. */
  add(frame: Costs): Costs | undefined {
    this.frames.push(frame)
    const { frames, isWarm } = this
    const phase = isWarm ? MEASURE : WARM_UP
    const times = frames.map(({ frameMs }) => frameMs)
    if (frames.length % RUN !== 0 || (frames.length < phase.frames && sum(times) < phase.ms)) return undefined
    this.frames = []
    this.isWarm = true
    if (!isWarm) return undefined

    const runs = Array.from({ length: times.length / RUN }, (_, i) => sum(times.slice(i * RUN, (i + 1) * RUN)) / RUN)
    const costs = {
      tickMs: median(frames.map(({ tickMs }) => tickMs)),
      renderMs: median(frames.map(({ renderMs }) => renderMs)),
      frameMs: median(runs),
    }
    // One false failure would cap the whole search, so each is measured again.
    if (holds(costs) || this.hasFailed) return costs
    this.hasFailed = true
    return undefined
  }
}

function sum(values: readonly number[]): number {
  return values.reduce((a, b) => a + b, 0)
}

function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b)
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2
}
