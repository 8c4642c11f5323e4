// Decodes the tiles of a layer or of a chunk.
import { describe, messageOf } from '../../core/errors.js'
import { decompress, isCompression } from './decompress.js'

export interface Encoding {
  readonly encoding?: string
  readonly compression?: string
}

type Refuse = (cause: string) => never

/** `count` global tile ids, with their flip bits. A cause completes "the layer …". */
export function decodeTiles(data: unknown, count: number, format: Encoding, refuse: Refuse): ArrayLike<number> {
  const { encoding = 'csv', compression } = format
  if (encoding !== 'csv' && encoding !== 'base64') {
    refuse(`has the encoding ${describe(encoding)}, which is not supported; save it as CSV or Base64`)
  }
  let tiles: ArrayLike<number>
  if (Array.isArray(data)) tiles = checkedIds(data, refuse)
  else if (typeof data !== 'string') return refuse('has no tile data')
  else if (encoding === 'csv') tiles = checkedIds(fromCsv(data, refuse), refuse)
  else tiles = fromBase64(data, count, compression, refuse)
  if (tiles.length !== count) refuse(`has ${tiles.length} tiles, but its size calls for ${count}`)
  return tiles
}

function checkedIds(list: unknown[], refuse: Refuse): number[] {
  const bad = list.findIndex((id) => typeof id !== 'number' || id >>> 0 !== id)
  if (bad >= 0) refuse(`has ${describe(list[bad])} as tile ${bad}, which is no tile id`)
  return list as number[]
}

function fromCsv(text: string, refuse: Refuse): unknown[] {
  const stray = /[^\d,\s]/.exec(text)
  if (stray) refuse(`has ${describe(text.slice(stray.index, stray.index + 12))} in its CSV, which is no tile id`)
  try {
    // Many times faster than splitting, which makes a string for each tile.
    return JSON.parse(`[${text.trimEnd().replace(/,$/, '')}]`)
  } catch {
    return refuse('has CSV that is not tile ids with one comma between each two')
  }
}

function fromBase64(text: string, count: number, compression: string | undefined, refuse: Refuse): Uint32Array {
  if (compression && !isCompression(compression)) {
    refuse(`has the compression ${describe(compression)}, which is not supported; use gzip, zlib or zstd`)
  }
  let bytes: Uint8Array
  try {
    const binary = atob(text)
    bytes = new Uint8Array(binary.length)
    for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i)
    if (compression && isCompression(compression)) bytes = decompress(bytes, compression, 4 * count)
  } catch (error) {
    return refuse(`has damaged ${compression || 'Base64'} data: ${messageOf(error)}`)
  }
  if (bytes.length % 4 !== 0) refuse('has data that ends in the middle of a tile')
  // The ids are little-endian, as is every machine that runs a browser.
  return new Uint32Array(bytes.buffer, 0, bytes.length / 4)
}
