import type { LevelOptions } from 'picket-ai/levels'
import type { SceneLevel } from './scene.js'

/** A visitor's Tiled or LDtk file, and one level in it. */
export interface LevelSource extends Pick<LevelOptions, 'file' | 'level' | 'readFile'> {
  readonly content: string | Uint8Array
}

/** A layer, or one value in it. */
export interface LevelChoice {
  readonly label: string
  readonly layer: string
  readonly value?: number
}

export interface LevelChoices {
  /** The names of all the file's levels. A Tiled map has none. */
  readonly levels: readonly string[]
  readonly choices: readonly LevelChoice[]
  /** The likeliest choices, going by their names. */
  readonly walls: LevelChoice
  readonly mud: LevelChoice | undefined
}

/** How a scene makes its levels from files. Both calls throw for a file that cannot be used. */
export interface LevelImporter {
  list(source: LevelSource): LevelChoices
  /** `maxAgents` is how many can start there with room to move. */
  read(source: LevelSource, walls: LevelChoice, mud?: LevelChoice): { level: SceneLevel; maxAgents: number }
}
