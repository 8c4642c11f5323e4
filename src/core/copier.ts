/** Copies some state into a checkpoint, and back. */
export interface Copier<Copy = unknown> {
  /** Fills and returns `into`, an earlier copy that is no longer needed, so that saving allocates nothing. */
  save(into: Copy | undefined): Copy
  /** Throws if the copy cannot be loaded. It changes nothing, and comes before every `load`. */
  check?(copy: Copy): void
  load(copy: Copy): void
  /** A 32-bit integer. `handles` is the checkpoint's handle table. */
  hash(copy: Copy, handles: Float64Array): number
  /** About how large a copy would be now. */
  bytes?(): number
}

/** Two copiers as one. */
export function bothCopiers(first: Copier, second: Copier): Copier<unknown[]> {
  return {
    save(into = []) {
      into[0] = first.save(into[0])
      into[1] = second.save(into[1])
      return into
    },
    load(copy) {
      first.load(copy[0])
      second.load(copy[1])
    },
    hash: (copy, handles) => (Math.imul(first.hash(copy[0], handles), 31) + second.hash(copy[1], handles)) | 0,
  }
}

export const NOTHING_TO_COPY: Copier = { save() {}, load() {}, hash: () => 0 }

/** Walls and maps, which a game can name among its columns. */
export interface HasCopier {
  checkpointCopier(): Copier
}
