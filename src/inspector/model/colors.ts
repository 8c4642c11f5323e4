import type { InspectorOptions } from '../api.js'
import { headingOf } from './format.js'

const PALETTE = [0x4cc38a, 0xf5a742, 0x62b8ff, 0xf2777a, 0xb794f6, 0x3fd0c9, 0xf48fd0, 0xd6d65c, 0x9aa8ff, 0xc99a72]

/** Gives each activity one colour, shared by the overlay and the timeline. */
export class Colors {
  private readonly assigned = new Map<string, number>([['Nothing', 0x6b7a90]])
  private readonly colorOf: InspectorOptions['colorOf']

  constructor(colorOf: InspectorOptions['colorOf']) {
    this.colorOf = colorOf
  }

  of(activity: string): number {
    const heading = headingOf(activity)
    if (!this.assigned.has(heading))
      this.assigned.set(heading, this.colorOf?.(heading) ?? PALETTE[(this.assigned.size - 1) % PALETTE.length]!)
    return this.assigned.get(heading)!
  }
}
