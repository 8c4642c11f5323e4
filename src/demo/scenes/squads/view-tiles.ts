// Paints cells on a canvas whose transform is in world units.
import { CELL, GROUND, type Ground, isDoor } from './ground.js'
import type { Terrain } from './terrain.js'

type Context = CanvasRenderingContext2D
type Test = (ground: Ground | undefined) => boolean

/** Each kind of cell from afar. */
export const GROUND_COLORS: Readonly<Record<Ground, string>> = {
  [GROUND.grass]: '#35563a',
  [GROUND.road]: '#85795f',
  [GROUND.bridge]: '#96703f',
  [GROUND.mud]: '#4a3524',
  [GROUND.openDoor]: '#a8824e',
  [GROUND.shutDoor]: '#b9772f',
  [GROUND.wall]: '#8791a1',
  [GROUND.water]: '#275a7d',
  [GROUND.tree]: '#1d3f28',
}
/** A cell's look depends on the cells within this many of it. */
export const TILE_REACH = 3
const [HALF, CORNER] = [CELL / 2, 12]
const SHADOW = '#00000048'

interface Tile {
  readonly ground: Ground
  /** Its top left corner. */
  readonly x: number
  readonly y: number
  /** Off the map, the ground at the edge goes on. */
  beside(across: number, down: number): Ground | undefined
  /** From 0 to 1, and always the same for one cell and salt. */
  noise(salt: number): number
}

/** Paints a square of cells, with whatever reaches into it from the cells around. */
export function paintTiles(ctx: Context, terrain: Terrain, left: number, top: number, side: number): void {
  const tiles: Tile[] = []
  for (let row = top - 1; row <= top + side; row++) {
    for (let column = left - 1; column <= left + side; column++) {
      if (terrain.at(column, row)) tiles.push(tileAt(terrain, column, row))
    }
  }
  const each = (test: Test, paint: (ctx: Context, tile: Tile) => void): void => {
    for (const tile of tiles) if (test(tile.ground)) paint(ctx, tile)
  }
  const area = (test: Test, fill: string, rim: string, rimWidth: number, joins = test): void => {
    ctx.beginPath()
    for (const tile of tiles) outline(ctx, tile, test, joins)
    Object.assign(ctx, { fillStyle: fill, strokeStyle: rim, lineWidth: rimWidth, lineJoin: 'round' })
    // The fill covers the strokes between cells, and leaves the rim.
    ctx.stroke()
    ctx.fill()
  }
  const is =
    (...kinds: Ground[]): Test =>
    (ground) =>
      kinds.includes(ground!)
  const { grass, road, bridge, mud, water, wall, tree, openDoor, shutDoor } = GROUND

  box(ctx, GROUND_COLORS[grass], (left - 1) * CELL, (top - 1) * CELL, (side + 2) * CELL, (side + 2) * CELL)
  each(is(grass), paintGrass)
  area(is(road, openDoor, shutDoor), GROUND_COLORS[road], '#5d6446', 5, is(road, openDoor, shutDoor, bridge, mud, wall))
  each(is(road), paintPebbles)
  area(is(water, bridge), GROUND_COLORS[water], '#6f8463', 5, is(water, bridge, mud, wall))
  each(is(water), paintRipples)
  area(is(mud), GROUND_COLORS[mud], '#3f452e', 7)
  each(is(mud), paintPuddles)
  each(is(bridge), (_, { x, y }) => box(ctx, SHADOW, x, y + 6, CELL, CELL))
  each(is(bridge), paintBridge)
  ctx.beginPath()
  each(is(wall, shutDoor), (_, { x, y }) => ctx.rect(x + 4, y + 6, CELL, CELL))
  each(is(tree), (_, { x, y }) => ctx.roundRect(x + 2, y + 4, CELL + 4, CELL + 4, HALF + 2))
  ctx.fillStyle = SHADOW
  ctx.fill()
  each(isDoor, paintDoor)
  each(is(wall), paintWall)
  each(is(tree), paintTree)
}

function tileAt(terrain: Terrain, column: number, row: number): Tile {
  const within = (value: number, count: number): number => Math.max(0, Math.min(count - 1, value))
  return {
    ground: terrain.at(column, row)!,
    x: column * CELL,
    y: row * CELL,
    beside: (across, down) => terrain.at(within(column + across, terrain.columns), within(row + down, terrain.rows)),
    noise: (salt) => Math.abs(Math.sin(column * 127.1 + row * 311.7 + salt * 74.7) * 43758.5) % 1,
  }
}

/** Adds a cell's part of an area to the path, with its corners rounded except beside ground that it `joins`. */
function outline(ctx: Context, { ground, x, y, beside }: Tile, test: Test, joins: Test): void {
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ] as const
  if (test(ground)) {
    const radii = corners.map(([across, down]) => (joins(beside(across, 0)) || joins(beside(0, down)) ? 0 : CORNER))
    ctx.roundRect(x, y, CELL, CELL, radii)
    return
  }
  for (const [across, down] of corners) {
    if (!(test(beside(across, 0)) && test(beside(0, down)) && test(beside(across, down)))) continue
    const [cornerX, cornerY] = [x + HALF + across * HALF, y + HALF + down * HALF]
    ctx.moveTo(cornerX, cornerY)
    ctx.lineTo(cornerX - across * CORNER, cornerY)
    ctx.arcTo(cornerX, cornerY, cornerX, cornerY - down * CORNER, CORNER)
    ctx.closePath()
  }
}

function box(ctx: Context, color: string, x: number, y: number, width: number, height: number): void {
  ctx.fillStyle = color
  ctx.fillRect(x, y, width, height)
}

function oval(ctx: Context, color: string, x: number, y: number, radius: number, height = radius): void {
  ctx.beginPath()
  ctx.ellipse(x, y, radius, height, 0, 0, 2 * Math.PI)
  ctx.fillStyle = color
  ctx.fill()
}

function paintGrass(ctx: Context, { x, y, noise }: Tile): void {
  const shade = noise(0) < 0.5 ? '#ffffa007' : '#0010000c'
  oval(ctx, shade, x + CELL * noise(1), y + CELL * noise(2), 14 + 16 * noise(3), 10 + 12 * noise(3))
  const [tuftX, tuftY] = [x + 6 + 20 * noise(4), y + 8 + 20 * noise(5)]
  if (noise(6) > 0.97) oval(ctx, '#b9c48a', tuftX, tuftY, 1.3)
  if (noise(6) > 0.4) return
  ctx.beginPath()
  for (const lean of [-1, 0, 1]) {
    ctx.moveTo(tuftX + 1.5 * lean, tuftY)
    ctx.lineTo(tuftX + 3.5 * lean, tuftY - 5 + Math.abs(lean))
  }
  Object.assign(ctx, { strokeStyle: '#476d46', lineWidth: 1 })
  ctx.stroke()
}

function paintPebbles(ctx: Context, { x, y, noise }: Tile): void {
  for (let i = 0; i < 4; i++) {
    const color = i % 2 ? '#ffffff14' : '#00000014'
    oval(ctx, color, x + 6 + 20 * noise(i), y + 6 + 20 * noise(i + 4), 2 + 2.5 * noise(i + 8), 2)
  }
}

function paintRipples(ctx: Context, { x, y, noise }: Tile): void {
  box(ctx, '#ffffff1c', x + 8 + 16 * noise(0), y + 5 + 10 * noise(1), 1.3, 5 + 8 * noise(2))
}

function paintPuddles(ctx: Context, { x, y, noise }: Tile): void {
  const [left, top, radius] = [x + 10 + 12 * noise(0), y + 8 + 16 * noise(1), 4 + 5 * noise(2)]
  oval(ctx, '#38271a', left, top, radius, 0.55 * radius)
  oval(ctx, '#ffffff18', left - 1, top - 1, 0.45 * radius, 0.9)
  oval(ctx, '#5d4530', x + 5 + 22 * noise(3), y + 5 + 22 * noise(4), 2.2, 1.5)
}

function paintBridge(ctx: Context, { x, y, beside, noise }: Tile): void {
  const isWet: Test = (ground) => ground === GROUND.water || ground === GROUND.bridge
  box(ctx, '#5a4024', x, y, CELL, CELL)
  for (const end of [-1, 1]) {
    if (!isWet(beside(end, 0))) box(ctx, '#6b4c2a', x + HALF + end * (HALF + 2) - 2, y, 4, CELL)
    if (!isWet(beside(0, end))) box(ctx, '#6b4c2a', x, y + HALF + end * (HALF + 2) - 2, CELL, 4)
  }
  for (let i = 0; i < 4; i++) {
    box(ctx, noise(i) < 0.5 ? GROUND_COLORS[GROUND.bridge] : '#896538', x + 8 * i + 0.5, y, 7, CELL)
  }
  paintEdges(ctx, x, y, 3, '#4a331c', (across, down) => beside(across, down) === GROUND.water)
}

function paintEdges(
  ctx: Context,
  x: number,
  y: number,
  width: number,
  color: string,
  hasEdge: (across: number, down: number) => boolean,
): void {
  if (hasEdge(0, -1)) box(ctx, color, x, y, CELL, width)
  if (hasEdge(0, 1)) box(ctx, color, x, y + CELL - width, CELL, width)
  if (hasEdge(-1, 0)) box(ctx, color, x, y, width, CELL)
  if (hasEdge(1, 0)) box(ctx, color, x + CELL - width, y, width, CELL)
}

function paintWall(ctx: Context, { x, y, beside, noise }: Tile): void {
  const isOpen = (across: number, down: number): boolean => beside(across, down) !== GROUND.wall
  // The inside of a thick wall is dark, so that the floor stands out on a level that is mostly wall.
  const isBuried = [-1, 0, 1].every((across) => [-1, 0, 1].every((down) => !isOpen(across, down)))
  box(ctx, isBuried ? '#2b323d' : '#5b6473', x, y, CELL, CELL)
  if (isBuried) return
  for (let course = 0; course < 3; course++) {
    const joint = course % 2 ? 21 : 11
    const [top, height] = [y + (course * CELL) / 3 + 0.6, CELL / 3 - 1.2]
    box(ctx, noise(course) < 0.5 ? '#7d8797' : GROUND_COLORS[GROUND.wall], x + 0.6, top, joint - 1.2, height)
    box(ctx, noise(course + 3) < 0.5 ? '#76808f' : '#828c9c', x + joint + 0.6, top, CELL - joint - 1.2, height)
  }
  paintEdges(ctx, x, y, 2, '#b4bdca', (across, down) => across + down < 0 && isOpen(across, down))
  paintEdges(ctx, x, y, 3, '#454d5a', (across, down) => across + down > 0 && isOpen(across, down))
}

function paintDoor(ctx: Context, { ground, x, y, beside }: Tile): void {
  const weightOf = (cell: Ground | undefined): number => (isDoor(cell) ? 2 : Number(cell === GROUND.wall))
  const isUpright = weightOf(beside(0, -1)) + weightOf(beside(0, 1)) > weightOf(beside(-1, 0)) + weightOf(beside(1, 0))
  ctx.save()
  ctx.translate(x + HALF, y + HALF)
  if (isUpright) ctx.rotate(Math.PI / 2)
  if (ground === GROUND.shutDoor) {
    box(ctx, '#4a2c10', -HALF, -HALF, CELL, CELL)
    for (let i = 0; i < 4; i++) box(ctx, GROUND_COLORS[ground], 8 * i - HALF + 0.6, 1.5 - HALF, 6.8, CELL - 3)
    for (const top of [-10, 6]) box(ctx, '#3b3631', -HALF, top, CELL, 4)
  } else {
    box(ctx, '#b9772f55', -HALF, -HALF, CELL, CELL)
    for (const top of [-HALF, HALF - 2]) for (const left of [-13, 3]) box(ctx, '#e0a659', left, top, 10, 2)
    // The leaves stand open at the two ends of the door.
    for (const end of [-1, 1]) {
      if (isDoor(isUpright ? beside(0, end) : beside(end, 0))) continue
      box(ctx, '#4a2c10', end * (HALF - 2.5) - 2.5, -HALF, 5, CELL)
      box(ctx, GROUND_COLORS[GROUND.shutDoor], end * (HALF - 2.5) - 1.5, 1 - HALF, 3, CELL - 2)
    }
  }
  ctx.restore()
}

function paintTree(ctx: Context, { x, y, noise }: Tile): void {
  const [middleX, middleY] = [x + HALF + 4 * noise(0) - 2, y + HALF + 4 * noise(1) - 2]
  oval(ctx, '#16301f', middleX, middleY, 19)
  oval(ctx, noise(2) < 0.5 ? '#23512f' : '#2a5a2e', middleX - 1, middleY - 1.5, 16.5)
  for (let i = 0; i < 4; i++) {
    oval(ctx, '#7fc06028', middleX - 10 + 14 * noise(i + 3), middleY - 10 + 13 * noise(i + 7), 4 + 3 * noise(i + 11))
  }
}
