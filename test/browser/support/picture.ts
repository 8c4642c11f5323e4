import { PNG } from 'pngjs'

export type Rgb = readonly [number, number, number]

export const PATROL: Rgb = [60, 170, 70]
export const CHASE: Rgb = [230, 150, 40]
export const ATTACK: Rgb = [200, 50, 50]
export const WHITE: Rgb = [255, 255, 255]

export function isNear(a: Rgb, b: Rgb, tolerance = 6): boolean {
  return a.every((channel, i) => Math.abs(channel - b[i]) <= tolerance)
}

/** A screenshot, in device pixels. */
export class Picture {
  readonly png: PNG

  constructor(bytes: Buffer) {
    this.png = PNG.sync.read(bytes)
  }

  at(x: number, y: number): Rgb {
    const at = (Math.floor(y) * this.png.width + Math.floor(x)) * 4
    return [this.png.data[at], this.png.data[at + 1], this.png.data[at + 2]]
  }

  /** How many pixels have this colour, and their middle. */
  find(color: Rgb, tolerance?: number): { count: number; x: number; y: number } {
    let [count, sumX, sumY] = [0, 0, 0]
    for (let y = 0; y < this.png.height; y++) {
      for (let x = 0; x < this.png.width; x++) {
        if (!isNear(this.at(x, y), color, tolerance)) continue
        count++
        sumX += x + 0.5
        sumY += y + 0.5
      }
    }
    return { count, x: sumX / count, y: sumY / count }
  }
}
