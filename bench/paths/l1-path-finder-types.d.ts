/** The packages have no types. These cover what is used here. */
declare module 'ndarray' {
  export default function ndarray(data: Uint8Array, shape: number[], stride: number[]): object
}

declare module 'l1-path-finder' {
  export default function createPlanner(grid: object): {
    search(fromX: number, fromY: number, toX: number, toY: number, path: number[]): number
  }
}
