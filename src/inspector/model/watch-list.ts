import type { TimelineRecorder } from './recorder.js'
import type { TrackBuffer } from './track-buffer.js'

/** How many of the most recently selected agents stay recorded. */
const MAX_PICKED = 3

/** Decides which agents are recorded: the last few that were selected, and those that the game has asked for. */
export class WatchList {
  private readonly recorder: TimelineRecorder
  private readonly pinned = new WeakSet<TrackBuffer>()
  private picked: TrackBuffer[] = []
  /** While the panel is closed: the tracks that it was recording, each with its agent's handle. */
  private suspended: [TrackBuffer, number][] = []

  constructor(recorder: TimelineRecorder) {
    this.recorder = recorder
  }

  get latest(): TrackBuffer | undefined {
    return this.picked.at(-1)
  }

  pick(entity: number): TrackBuffer {
    const buffer = this.watch(entity)
    this.picked = [...this.picked.filter((other) => other !== buffer), buffer]
    if (this.picked.length > MAX_PICKED) this.release(this.picked.shift()!)
    return buffer
  }

  /** Records an agent even while the panel is closed. */
  pin(entity: number): void {
    this.pinned.add(this.watch(entity))
  }

  suspend(): void {
    const { recorder } = this
    const live = this.picked.filter((buffer) => recorder.isLive(buffer))
    this.suspended = live.map((buffer) => [buffer, recorder.runtime.handles.handleOf(buffer.entity)])
    for (const buffer of live) this.release(buffer)
  }

  resume(): void {
    for (const [buffer, handle] of this.suspended.splice(0)) {
      if (this.recorder.runtime.handles.live(handle)) this.recorder.resume(buffer)
    }
  }

  /** Runs a rewind to a tick, and resumes the tracks of the selected agents that it brings back. */
  acrossRewind(tick: number, rewind: () => void): void {
    const present = this.picked.filter(
      ({ frames }) => frames.length > 0 && frames[0]!.tick <= tick && tick <= frames.at(-1)!.tick,
    )
    rewind()
    for (const buffer of present) this.recorder.resume(buffer)
  }

  private watch(entity: number): TrackBuffer {
    this.recorder.watch(entity)
    return this.recorder.bufferOf(entity)!
  }

  private release(track: TrackBuffer): void {
    if (!this.pinned.has(track) && this.recorder.isLive(track)) this.recorder.unwatch(track.entity)
  }
}
