import { Gunzip, Unzlib } from 'fflate'
import { Decompress } from 'fzstd'

export type Compression = 'gzip' | 'zlib' | 'zstd'
const DECODERS = { gzip: Gunzip, zlib: Unzlib, zstd: Decompress }

/** Deflate expands at most 1,032 times, so one slice gives at most 17 MB before its size is checked. */
const SLICE = 16_384
/** The window that the zstd standard asks every decoder to allow. */
const COMMON_WINDOW = 8 * 2 ** 20

export function isCompression(name: string): name is Compression {
  return Object.hasOwn(DECODERS, name)
}

/** At most `size` bytes. It throws as soon as there are more, so a decompression bomb is never unpacked. */
export function decompress(packed: Uint8Array, compression: Compression, size: number): Uint8Array {
  if (compression === 'zstd' && zstdWindow(packed) > Math.max(COMMON_WINDOW, 2 * size)) {
    throw new Error('it is packed for far more tiles than the layer has')
  }
  const bytes = new Uint8Array(size)
  let length = 0
  // The zstd decoder copies its whole window for each block, however small.
  let blocksLeft = compression === 'zstd' ? 16 + size / 1024 : Infinity
  const decoder = new DECODERS[compression]((part: Uint8Array) => {
    if (length + part.length > size) throw new Error('it unpacks to more tiles than the layer has')
    if (--blocksLeft < 0) throw new Error('it is split into too many blocks')
    bytes.set(part, length)
    length += part.length
  })
  for (let at = 0; at < packed.length; at += SLICE) {
    decoder.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length)
  }
  return bytes.subarray(0, length)
}

/** The memory that a frame's header asks for. The decoder would allocate up to 2 GB, and has no setting for it. */
function zstdWindow(frame: Uint8Array): number {
  const [flags = 0, window = 0] = frame.subarray(4, 6)
  const isSingleSegment = flags & 0x20
  if (!isSingleSegment) return 2 ** (10 + (window >> 3))
  // The window is then the content's size, which follows a dictionary's id.
  const start = 5 + [0, 1, 2, 4][flags & 3]!
  return frame.subarray(start, start + 2 ** (flags >> 6)).reduceRight((sum, byte) => sum * 256 + byte, 0)
}
