import type { Copier } from '../core/copier.js'
import { mix } from '../core/random.js'
import { CHUNK, type ChangeLog } from './change-log.js'

/** A number for each cell of a grid. A cell that the log has no change for holds `blank`. */
interface CellLayer {
  readonly columns: number
  readonly rows: number
  readonly changes: ChangeLog
  readonly blank: number
  readonly storage: Uint8ArrayConstructor | Float32ArrayConstructor
  /** Row after row. Read it anew each time. */
  values(): Uint8Array | Float32Array
  set(column: number, row: number, value: number): void
}

/** One chunk's values at some time. It never changes, so checkpoints share it. */
interface Chunk {
  readonly values: Uint8Array | Float32Array
  readonly hash: number
}

interface CellsCopy {
  readonly chunks: Chunk[]
  version: number
  hash: number
}

/** A chunk's last few states are kept, so that a door which opens and shuts allocates nothing. */
const STATES_KEPT = 8

/** Checkpoints of a grid. A save or a rewind works only on the chunks that have changed. */
export class CellsCopier implements Copier<CellsCopy> {
  private readonly layer: CellLayer
  private readonly latest: CellsCopy
  private readonly states = new Map<number, Chunk[]>()
  private readonly read: Uint8Array | Float32Array
  private readonly words: Int32Array

  constructor(layer: CellLayer) {
    this.layer = layer
    this.read = new layer.storage(CHUNK * CHUNK).fill(layer.blank)
    this.words = new Int32Array(this.read.buffer)
    const blank = { values: this.read.slice(), hash: this.hashOfRead() }
    this.latest = { chunks: Array.from(layer.changes.versions, () => blank), version: 0, hash: 0 }
  }

  save(into: CellsCopy = { chunks: [], version: -1, hash: 0 }): CellsCopy {
    const { chunks, version, hash } = this.catchUp()
    if (into.version !== version) for (let i = 0; i < chunks.length; i++) into.chunks[i] = chunks[i]!
    into.version = version
    into.hash = hash
    return into
  }

  load(copy: CellsCopy): void {
    const { chunks, version } = this.catchUp()
    if (copy.version === version) return
    for (let i = 0; i < chunks.length; i++) if (chunks[i] !== copy.chunks[i]) this.write(i, copy.chunks[i]!)
  }

  hash({ hash }: CellsCopy): number {
    return hash
  }

  private catchUp(): CellsCopy {
    const { latest } = this
    const { changes } = this.layer
    for (let i = changes.nextChanged(latest.version, 0); i >= 0; i = changes.nextChanged(latest.version, i + 1)) {
      const chunk = this.stateOf(i)
      latest.hash = (latest.hash + mix(chunk.hash ^ i) - mix(latest.chunks[i]!.hash ^ i)) | 0
      latest.chunks[i] = chunk
    }
    latest.version = changes.version
    return latest
  }

  private stateOf(index: number): Chunk {
    const { read } = this
    const { columns, rows, changes, blank } = this.layer
    const values = this.layer.values()
    const left = (index % changes.across) * CHUNK
    const top = Math.floor(index / changes.across) * CHUNK
    for (let i = 0; i < read.length; i++) {
      const column = left + (i % CHUNK)
      const row = top + Math.floor(i / CHUNK)
      read[i] = column < columns && row < rows ? values[row * columns + column]! : blank
    }
    const hash = this.hashOfRead()
    const states = this.states.get(index) ?? []
    for (let i = 0; i < states.length; i++) if (states[i]!.hash === hash && this.isRead(states[i]!)) return states[i]!
    const chunk = { values: read.slice(), hash }
    this.states.set(index, [chunk, ...states.slice(0, STATES_KEPT - 1)])
    return chunk
  }

  private isRead({ values }: Chunk): boolean {
    for (let i = 0; i < values.length; i++) if (values[i] !== this.read[i]) return false
    return true
  }

  private hashOfRead(): number {
    let hash = 0
    for (let i = 0; i < this.words.length; i++) hash = mix((hash + this.words[i]! + 1) | 0)
    return hash
  }

  private write(index: number, { values }: Chunk): void {
    const { layer } = this
    const present = this.latest.chunks[index]!.values
    const left = (index % layer.changes.across) * CHUNK
    const top = Math.floor(index / layer.changes.across) * CHUNK
    for (let i = 0; i < values.length; i++) {
      if (values[i] !== present[i]) layer.set(left + (i % CHUNK), top + Math.floor(i / CHUNK), values[i]!)
    }
  }
}
