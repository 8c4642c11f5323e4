// Within a cluster, a cell is numbered from 0 to 255, row after row.
import { CHUNK, CHUNK_BITS } from '../../spatial/change-log.js'
import { STEP_X, STEP_Y } from './terrain.js'

export const LAST: number = CHUNK - 1
export const AREA: number = CHUNK * CHUNK

/** From a cell to its neighbour in each direction. */
export const OFFSETS: Int32Array = Int32Array.from(STEP_X, (dx, direction) => dx + STEP_Y[direction]! * CHUNK)
/** By cell of a cluster: the moves that stay inside it. */
export const INSIDE: Uint8Array = Uint8Array.from({ length: AREA }, (_, cell) =>
  STEP_X.reduce((moves, dx, direction) => {
    const isInside = (((cell & LAST) + dx) | ((cell >> CHUNK_BITS) + STEP_Y[direction]!)) >>> CHUNK_BITS === 0
    return isInside ? moves | (1 << direction) : moves
  }, 0),
)
