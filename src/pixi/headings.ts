/** Works out which way entities face from how they move, so that a game needs no column for it. */
export class Headings {
  /** Last x, last y and angle for each id. */
  private rows = new Float32Array(0)

  of(entity: number, x: number, y: number): number {
    const at = entity * 3
    if (at >= this.rows.length) {
      const grown = new Float32Array((entity + 1) * 6).fill(Number.NaN)
      grown.set(this.rows)
      this.rows = grown
    }
    const { rows } = this
    const dx = Math.fround(x) - rows[at]!
    const dy = Math.fround(y) - rows[at + 1]!
    if (dx * dx + dy * dy > 0) rows[at + 2] = Math.atan2(dy, dx)
    rows[at] = x
    rows[at + 1] = y
    return rows[at + 2] || 0
  }
}
