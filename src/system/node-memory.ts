import type { Slot } from '../compiler/ops.js'
import type { World } from '../compiler/world.js'
import { CLOCK_SLACK } from '../core/math.js'
import type { Timer } from './node-api.js'

/** One of the current agent's slots. A class, so that code which many nodes share sees a single shape. */
export class SlotValue {
  protected readonly world: World
  private readonly index: number

  constructor(world: World, { index }: Slot) {
    this.world = world
    this.index = index
  }

  get value(): number {
    const { banks, cursor } = this.world
    return banks.floats[cursor.row * banks.widths.floats + this.index]!
  }

  set value(value: number) {
    const { banks, cursor } = this.world
    banks.floats[cursor.row * banks.widths.floats + this.index] = value
  }
}

/** Its slot holds a deadline, or 0. */
export class SlotTimer extends SlotValue implements Timer {
  get isStarted(): boolean {
    return this.value !== 0
  }

  get isOver(): boolean {
    return this.value !== 0 && this.value <= this.world.clock.time
  }

  start(seconds: number): void {
    this.value = this.world.clock.time + seconds - CLOCK_SLACK
  }

  stop(): void {
    this.value = 0
  }
}
