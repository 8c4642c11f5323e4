import type { Vec2 } from 'picket-ai'
import { createPoints, type Points, putAt } from '../../scaffold/field.js'

interface Ballistics {
  /** With this many in the air, a further one is not fired. */
  readonly max: number
  readonly speed: number
  readonly range: number
}

/** One side's shots in flight. */
export class Shots {
  readonly position: Points
  readonly dir: Points
  /** The distance that each shot has left to fly. 0 marks a free slot. */
  readonly left: Float32Array
  private readonly ballistics: Ballistics
  private readonly pos: Vec2 = { x: 0, y: 0 }

  constructor(ballistics: Ballistics) {
    this.ballistics = ballistics
    this.position = createPoints(ballistics.max)
    this.dir = createPoints(ballistics.max)
    this.left = new Float32Array(ballistics.max)
  }

  get columns(): Record<string, Float32Array | Points> {
    return { position: this.position, way: this.dir, left: this.left }
  }

  fire(from: Vec2, dir: Vec2): void {
    const slot = this.left.indexOf(0)
    if (slot < 0) return
    putAt(this.position, slot, from)
    putAt(this.dir, slot, dir)
    this.left[slot] = this.ballistics.range
  }

  /** A shot ends where `hits` returns true. */
  fly(seconds: number, hits: (pos: Readonly<Vec2>) => boolean): void {
    const { position, dir, left, pos } = this
    const step = this.ballistics.speed * seconds
    for (let slot = 0; slot < left.length; slot++) {
      if (left[slot] === 0) continue
      pos.x = position.x[slot]! += dir.x[slot]! * step
      pos.y = position.y[slot]! += dir.y[slot]! * step
      left[slot] = hits(pos) ? 0 : Math.max(0, left[slot]! - step)
    }
  }

  clear(): void {
    this.left.fill(0)
  }
}
