import type { Json } from '../core/data.js'
import type { Vec2 } from '../core/math.js'
import type { Walls } from '../spatial/walls.js'

/** The settings of `loadLevel`. A layer is given by its name, its path such as `upstairs/walls`, or its group. */
export interface LevelOptions {
  /** The file's path. Messages name it, and the paths given to `readFile` start from its folder. */
  readonly file: string
  /** The layer, or layers, whose tiles or shapes are walls. */
  readonly solid: string | readonly string[]
  /** Which values in those layers are walls, by number or name. Default all. */
  readonly solidValues?: readonly (string | number)[]
  /** An LDtk level's name, `World/Level`, iid or index. Default the first. */
  readonly level?: string | number
  /** By layer: the cost of all that it holds, or of each value, as in `{ mud: 3, Terrain: { water: 5 } }`. */
  readonly costs?: Readonly<Record<string, number | Readonly<Record<string, number>>>>
  /** The custom property that gives the cost of a tile, shape or layer in Tiled. Default `cost`. */
  readonly costProperty?: string
  /** The side of a cell in pixels. Default the tile size of the first solid layer. */
  readonly cellSize?: number
  /** Gives a file that the level refers to: a tileset, a template, or an LDtk level that is saved separately. */
  readonly readFile?: (path: string) => string | Uint8Array | ArrayBuffer | undefined
}

/** What spawns and routes both have. */
export interface LevelObject {
  /** Tiled's object id or LDtk's iid, by which properties refer to it. */
  readonly id: number | string
  /** The name in Tiled. In LDtk, the identifier of a spawn's entity, or of a route's field. */
  readonly name: string
  /** The class in Tiled, or the entity's identifier in LDtk. */
  readonly type: string
  /** The name of its layer. */
  readonly layer: string
  /** Its custom properties or fields. */
  readonly properties: Readonly<Record<string, Json>>
}

/** An object or entity in a level. `x` and `y` are its centre. */
export interface LevelSpawn extends LevelObject, Readonly<Vec2> {
  readonly width: number
  readonly height: number
  /** The points of the first route that one of its properties holds or refers to. */
  readonly route: readonly Readonly<Vec2>[] | undefined
}

/** A polyline or polygon in Tiled, or a field of points in LDtk. */
export interface LevelRoute extends LevelObject {
  /** Ready to be the `route` of `patrol`. */
  readonly points: readonly Readonly<Vec2>[]
  /** True for a polygon. Its first point is not repeated. */
  readonly closed: boolean
}

/** A layer of tiles or shapes. */
export interface LevelLayer {
  /** Its name, after those of its groups, as `solid` and `costs` take it. */
  readonly path: string
  readonly kind: 'tiles' | 'intGrid' | 'shapes'
  /** The values that an IntGrid layer defines. Empty for other kinds. */
  readonly values: readonly { readonly value: number; readonly name: string | undefined }[]
}

/** What `listLevelContents` gives. */
export interface LevelContents {
  /** The names of an LDtk project's levels, as `level` takes them. Empty for a Tiled map. */
  readonly levels: readonly string[]
  /** Those of the chosen level, from the bottom up. */
  readonly layers: readonly LevelLayer[]
}

/** What `loadLevel` gives. Positions are in the editor's pixels, with y down. */
export interface Level {
  readonly walls: Walls
  /** The cost of each cell of `walls`, row after row. Plain floor is 1. */
  readonly costs: Float32Array
  readonly spawns: readonly LevelSpawn[]
  readonly routes: readonly LevelRoute[]
  readonly orientation: 'orthogonal' | 'isometric'
  /** A tile's size on the screen, which an isometric game needs to draw a position. */
  readonly tileWidth: number
  readonly tileHeight: number
  /** The spawn of this name. Throws if there is none, or more than one. */
  spawn(name: string): LevelSpawn
  /** The points of the route of this name. Throws if there is none, or more than one. */
  route(name: string): readonly Readonly<Vec2>[]
}
