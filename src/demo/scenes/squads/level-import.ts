// Turns a Tiled or LDtk file into a level of this scene.
import { PicketError } from 'picket-ai'
import { type Level, type LevelSpawn, listLevelContents, loadLevel } from 'picket-ai/levels'
import type { LevelChoice, LevelImporter, LevelSource } from '../../scaffold/level-import.js'
import { comfortableCount } from './camps.js'
import { GROUND, type Ground } from './ground.js'
import { LEVEL_VERSION, MAX_SIDE, planOf, RALLY_MARKS } from './level.js'
import { Terrain } from './terrain.js'
import { GOBLIN } from './units.js'

/** Names that suggest what a layer or an object is. For walls, the likeliest come first. */
const WALL_NAMES = [/colli|solid/i, /(^|\/|: )walls?$/i, /wall|block|obstacle/i]
const MUD_NAME = /mud|swamp|marsh|bog/i
const DOOR_NAME = /door|gate/i
const START_NAME = /^(player|hero|start|spawn)/i
const MUD_COST = 3

export const importer: LevelImporter = {
  list({ content, ...options }) {
    const { levels, layers } = listLevelContents(content, options)
    const choices = layers.flatMap(({ path, kind, values }): LevelChoice[] => {
      const byValue = kind === 'intGrid' && values.length > 1 ? values : []
      const each = byValue.map(({ value, name }) => ({ label: `${path}: ${name ?? value}`, layer: path, value }))
      return [{ label: path, layer: path }, ...each]
    })
    if (choices.length === 0) throw new PicketError(`${options.file}: it has no layer of tiles or shapes`)
    const named = (pattern: RegExp) => choices.find(({ label }) => pattern.test(label))
    const walls = WALL_NAMES.map(named).find(Boolean) ?? choices.at(-1)!
    // A layer of several values is seldom solid throughout.
    const wallValue = choices.find(({ layer, label }) => layer === walls.layer && /: .*(wall|solid)/i.test(label))
    return { levels, choices, walls: wallValue ?? walls, mud: named(MUD_NAME) }
  },

  read(source, walls, mud) {
    const loaded = load(source, walls, mud)
    const { columns, rows } = loaded.walls
    if (Math.max(columns, rows) > MAX_SIDE) {
      throw new PicketError(
        `${source.file}: it has ${columns} × ${rows} cells, and this scene takes ${MAX_SIDE} a side`,
      )
    }
    const plan = planOf(marksOf(loaded), columns)
    const name = source.level === undefined ? source.file : `${source.file}: ${source.level}`
    const maxAgents = comfortableCount(new Terrain(plan, GOBLIN.radius), plan)
    return { level: { version: LEVEL_VERSION, name, plan }, maxAgents }
  },
}

function load({ content, ...options }: LevelSource, walls: LevelChoice, mud: LevelChoice | undefined): Level {
  return loadLevel(content, {
    ...options,
    solid: walls.layer,
    solidValues: walls.value === undefined ? undefined : [walls.value],
    costs: mud && { [mud.layer]: mud.value === undefined ? MUD_COST : { [mud.value]: MUD_COST } },
  })
}

/** Dear cells become mud, and cheap ones road. Objects give the doors and the first camp. */
function marksOf(level: Level): string[] {
  const { walls, costs, spawns } = level
  const marks: string[] = Array.from(costs, (cost, cell): Ground => {
    if (walls.isBlocked(cell % walls.columns, Math.floor(cell / walls.columns))) return GROUND.wall
    return cost > 1 ? GROUND.mud : cost < 1 ? GROUND.road : GROUND.grass
  })
  const named = (pattern: RegExp) => spawns.filter(({ name, type }) => pattern.test(name) || pattern.test(type))
  for (const door of named(DOOR_NAME)) for (const cell of cellsUnder(level, door)) marks[cell] = GROUND.openDoor
  const starts = named(START_NAME).flatMap(({ x, y }) => cellsUnder(level, { x, y, width: 0, height: 0 }))
  const camp = starts.find((cell) => marks[cell] === GROUND.grass)
  if (camp !== undefined) marks[camp] = RALLY_MARKS[0]!
  return marks
}

/** The cells whose centres an object covers, or else the one under its own centre. */
function cellsUnder(
  { walls }: Level,
  { x, y, width, height }: Pick<LevelSpawn, 'x' | 'y' | 'width' | 'height'>,
): number[] {
  const span = (centre: number, size: number, count: number): number[] => {
    const [middle, half] = [centre / walls.cellSize, size / walls.cellSize / 2]
    const [first, end] =
      half < 0.5 ? [Math.floor(middle), Math.floor(middle) + 1] : [Math.round(middle - half), Math.round(middle + half)]
    const start = Math.max(0, first)
    return Array.from({ length: Math.max(0, Math.min(count, end) - start) }, (_, i) => start + i)
  }
  const columns = span(x - walls.origin.x, width, walls.columns)
  return span(y - walls.origin.y, height, walls.rows).flatMap((row) =>
    columns.map((column) => row * walls.columns + column),
  )
}
