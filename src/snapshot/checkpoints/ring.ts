import { checkOptions, describe, PicketError } from '../../core/errors.js'
import { checkedFunction, checkedNumber, refuseSetting } from '../../core/settings.js'
import type { AnyBehaviorSystem } from '../../runtime/api.js'
import { runtimeOf } from '../../runtime/runtime.js'
import { Checkpoint, Checkpointer } from './checkpointer.js'

/** For `createCheckpoints`. */
export interface CheckpointOptions {
  /** How many saved frames are kept. */
  readonly frames: number
  /** The game's own state: typed arrays, plain data, walls and maps, in any lists and objects. */
  readonly columns?: object
  /** Called at the end of each rewind, to bring whatever follows from the columns up to date. */
  readonly onRewind?: () => void
}

/** The last few saved frames, in memory. */
export interface Checkpoints {
  /** Saves the present under a whole number. It drops any frames from that one on, and the oldest if the ring is full. */
  save(frame: number): void
  /** Makes a saved frame the present, and runs no node's hooks. One that is refused changes nothing. */
  rewind(frame: number): void
  has(frame: number): boolean
  /** A 31-bit hash of a saved frame. It is equal on peers whose states and entity ids are. */
  hash(frame: number): number
}

const MAX_FRAMES = 100_000

/** A ring of recent frames for rollback: all AI state, every system's, and the columns that the game names. */
export function createCheckpoints(behavior: AnyBehaviorSystem, options: CheckpointOptions): Checkpoints {
  const runtime = runtimeOf('createCheckpoints', behavior)
  checkOptions('createCheckpoints', options, ['frames', 'columns', 'onRewind'])
  const { frames, columns = [], onRewind } = options
  checkedNumber('frames', frames, { integer: true, min: 1, max: MAX_FRAMES })
  return new Ring(new Checkpointer(runtime, { columns, onRewind: checkedFunction('onRewind', onRewind) }), frames)
}

class Ring implements Checkpoints {
  private readonly checkpointer: Checkpointer
  /** One more than it keeps, so that a save that throws has spoilt none. */
  private readonly slots: (Checkpoint | undefined)[]
  /** By slot. They rise from `oldest` on. */
  private readonly frames: Float64Array
  private oldest = 0
  private count = 0

  constructor(checkpointer: Checkpointer, size: number) {
    this.checkpointer = checkpointer
    this.slots = Array.from({ length: size + 1 }, () => undefined)
    this.frames = new Float64Array(size + 1)
  }

  save(frame: number): void {
    const { slots, frames } = this
    if (!Number.isSafeInteger(frame)) refuseSetting('a frame', 'a whole number', frame)
    const spare = this.slotAt(this.count)
    const saved = this.checkpointer.save(slots[spare] ?? new Checkpoint())
    while (this.count > 0 && frames[this.slotAt(this.count - 1)]! >= frame) this.count--
    const slot = this.slotAt(this.count)
    slots[spare] = slots[slot]
    slots[slot] = saved
    frames[slot] = frame
    if (this.count < slots.length - 1) this.count++
    else this.oldest = this.slotAt(1)
  }

  rewind(frame: number): void {
    this.checkpointer.load(this.find(frame))
  }

  has(frame: number): boolean {
    return this.slotOf(frame) >= 0
  }

  hash(frame: number): number {
    return this.checkpointer.hash(this.find(frame))
  }

  private slotAt(index: number): number {
    return (this.oldest + index) % this.slots.length
  }

  private slotOf(frame: number): number {
    for (let i = this.count - 1; i >= 0; i--) if (this.frames[this.slotAt(i)] === frame) return this.slotAt(i)
    return -1
  }

  private find(frame: number): Checkpoint {
    const { frames, count } = this
    const slot = this.slotOf(frame)
    if (slot >= 0) return this.slots[slot]!
    const held = count === 0 ? 'none yet' : `${count} from ${frames[this.oldest]} to ${frames[this.slotAt(count - 1)]}`
    throw new PicketError(`frame ${describe(frame)} is not among the checkpoints, which hold ${held}`)
  }
}
