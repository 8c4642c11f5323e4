/** Works out which way entities face from how they move, so that a game needs no column for it. */
export class Headings {
  /** Last x, last y and angle for each id. */
  private rows = new Float32Array(0)

  of(entity: number, x: number, y: number): number {
    const at = this.rowOf(entity)
    const { rows } = this
    const dx = Math.fround(x) - rows[at]!
    const dy = Math.fround(y) - rows[at + 1]!
    if (dx * dx + dy * dy > 0) rows[at + 2] = Math.atan2(dy, dx)
    rows[at] = x
    rows[at + 1] = y
    return rows[at + 2] || 0
  }

  get(entity: number): number {
    return this.rows[entity * 3 + 2] || 0
  }

  /** The angle holds until the entity has been seen to move again. */
  set(entity: number, angle: number): void {
    const at = this.rowOf(entity)
    this.rows[at] = Number.NaN
    this.rows[at + 2] = angle
  }

  private rowOf(entity: number): number {
    if (entity * 3 >= this.rows.length) {
      const grown = new Float32Array((entity + 1) * 6).fill(Number.NaN)
      grown.set(this.rows)
      this.rows = grown
    }
    return entity * 3
  }
}
