import type { Difficulty, Director } from 'picket-ai/director'

export type Pool = 'melee' | 'ranged'
export type Level = 'easy' | 'normal' | 'hard'

export const LEVELS: Readonly<Record<Level, { aggressive: number; counts: Record<Pool, number> }>> = {
  easy: { aggressive: 10, counts: { melee: 1, ranged: 1 } },
  normal: { aggressive: 16, counts: { melee: 3, ranged: 2 } },
  hard: { aggressive: 24, counts: { melee: 5, ranged: 4 } },
}
const LEVEL_NAMES = Object.keys(LEVELS) as Level[]
const FREE_FOR_ALL: Difficulty<Pool> = { aggressive: Infinity, counts: { melee: Infinity, ranged: Infinity } }

export const RULE_ACTIONS: readonly string[] = [...LEVEL_NAMES, 'director-on', 'director-off']

/** The difficulty and the director's switch. Frames change them, so recordings and saves hold them. */
export class Rules {
  readonly numbers: Record<'level' | 'directed', number> = { level: LEVEL_NAMES.indexOf('normal'), directed: 1 }
  private readonly director: Director<Pool, Level>

  constructor(director: Director<Pool, Level>) {
    this.director = director
  }

  get level(): Level {
    return LEVEL_NAMES[this.numbers.level]!
  }

  get isDirected(): boolean {
    return this.numbers.directed === 1
  }

  apply(actions: readonly string[]): void {
    for (const action of actions) {
      if (!RULE_ACTIONS.includes(action)) continue
      if (action in LEVELS) this.numbers.level = LEVEL_NAMES.indexOf(action as Level)
      else this.numbers.directed = Number(action === 'director-on')
      this.director.setDifficulty(this.isDirected ? this.level : FREE_FOR_ALL)
    }
  }
}
