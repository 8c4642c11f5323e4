import * as is from '../../../core/validate.js'
import type { SceneLevel } from '../../scaffold/scene.js'
import { GROUND, GROUNDS, type Ground } from './ground.js'

export const LEVEL_VERSION = 1
/** Cells along either side. A larger level would hold up the page for seconds while its maps are built. */
export const MAX_SIDE = 512

/** In a plan, these stand for grass where squads gather. The first three are their camps. */
export const RALLY_MARKS = '123456'

/** Rows of equal length, made of these characters. */
export function planRule(marks: readonly string[]): is.Rule<string[]> {
  return is.refine(is.listOf(is.STRING), (plan, subject) => {
    const columns = plan[0]?.length ?? 0
    if (columns === 0 || Math.max(columns, plan.length) > MAX_SIDE) {
      return `${subject} must have from 1 to ${MAX_SIDE} columns and rows, got ${columns} × ${plan.length}`
    }
    const bad = plan.findIndex((row) => row.length !== columns || [...row].some((mark) => !marks.includes(mark)))
    return bad >= 0 && `${subject}[${bad}] must be ${columns} characters from ${marks.join('')}`
  })
}

const LEVEL = is.record({
  version: is.version('the level', LEVEL_VERSION),
  name: is.STRING,
  plan: planRule([...GROUNDS, ...RALLY_MARKS]),
})

export function checkLevel(given: unknown): SceneLevel {
  return is.checked(LEVEL, given, 'level')
}

/** The ground of each cell, row after row. */
export function cellsOf(plan: readonly string[]): Ground[] {
  return [...plan.join('')].map((mark) => (RALLY_MARKS.includes(mark) ? GROUND.grass : (mark as Ground)))
}

export function planOf(cells: readonly string[], columns: number): string[] {
  return Array.from({ length: cells.length / columns }, (_, row) =>
    cells.slice(row * columns, (row + 1) * columns).join(''),
  )
}
