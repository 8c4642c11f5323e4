/** A chunk is a square of 16 × 16 cells. */
export const CHUNK_BITS = 4
export const CHUNK: number = 1 << CHUNK_BITS

/** When each chunk of a grid last changed, so that whatever is derived from the grid can mend only those. */
export class ChangeLog {
  /** Rises with each change. */
  version = 0
  /** The version of the last change that opened a cell, or made one cheaper. */
  lastEased = 0
  /** Chunks in a row, and in a column. */
  readonly across: number
  readonly down: number
  /** Row after row: the version of each chunk's last change. */
  readonly versions: Float64Array

  constructor(columns: number, rows: number) {
    this.across = Math.ceil(columns / CHUNK)
    this.down = Math.ceil(rows / CHUNK)
    this.versions = new Float64Array(this.across * this.down)
  }

  record(column: number, row: number, isEased: boolean): void {
    this.versions[(row >> CHUNK_BITS) * this.across + (column >> CHUNK_BITS)] = ++this.version
    if (isEased) this.lastEased = this.version
  }

  /** The first chunk from `first` on that has changed since a version, or -1. */
  nextChanged(since: number, first: number): number {
    const { versions } = this
    if (since === this.version) return -1
    for (let chunk = first; chunk < versions.length; chunk++) if (versions[chunk]! > since) return chunk
    return -1
  }
}
