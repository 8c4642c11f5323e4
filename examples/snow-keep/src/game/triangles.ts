import type { Block } from './level'

/** A box's corners are numbered by three bits: 1 is east, 2 is up and 4 is south. Faces wind counter-clockwise. */
const FACES = [
  [2, 6, 7, 3],
  [0, 1, 5, 4],
  [4, 5, 7, 6],
  [1, 0, 2, 3],
  [5, 1, 3, 7],
  [0, 4, 6, 2],
]

/** x, y and z of eight corners. A ramp is a box whose south side has no height. */
export function cornersOf({ kind, min, max }: Block): number[] {
  return [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) => {
    const isUp = corner & 2 && !(kind === 'ramp' && corner & 4)
    return [corner & 1 ? max.x : min.x, isUp ? max.y : min.y, corner & 4 ? max.z : min.z]
  })
}

/** Blocks as one mesh, for the navmesh and for drawing. */
export function trianglesOf(blocks: Block[]): { positions: number[]; indices: number[] } {
  const ofOne = FACES.flatMap(([a, b, c, d]) => [a, b, c, a, c, d])
  return {
    positions: blocks.flatMap(cornersOf),
    indices: blocks.flatMap((_, block) => ofOne.map((corner) => 8 * block + corner)),
  }
}
