// Reads a map that is written in code: rows of characters or of numbers.
import { describe, PicketError } from '../core/errors.js'
import { warnOnce } from '../core/warnings.js'

/** Text with a line for each row, or a list of rows, each a string or a list of cells. */
export type Plan = string | readonly (string | ArrayLike<string | number | boolean>)[]

/** The characters or numbers that are walls in a plan. */
export type SolidMarks = string | readonly (string | number)[]

type Mark = string | number

/** What people draw walls with, when not with `#`. The range holds box lines and blocks. */
const LOOKS_SOLID = /^[1Xx@W*+|=%\u2500-\u25a0⬛🧱]$/u

/** Rows of equal length, in which true is a wall. */
export function readPlan(plan: Plan, solid: SolidMarks | undefined): boolean[][] {
  const rows = rowsOf(plan).map(marksOf)
  const width = rows[0]!.length
  if (width === 0) throw new PicketError('row 0 of the plan is empty')
  const uneven = rows.findIndex((row) => row.length !== width)
  if (uneven >= 0) {
    throw new PicketError(`row ${uneven} of the plan has ${rows[uneven]!.length} cells, but row 0 has ${width}`)
  }
  if (solid === undefined) warnOfLikelyMistake(rows)
  const isSolid = solid === undefined ? isSolidByDefault : matcherOf(solid)
  return rows.map((row) => row.map(isSolid))
}

function rowsOf(plan: Plan): readonly unknown[] {
  let rows: readonly unknown[] = []
  if (typeof plan === 'string') rows = rowsOfText(plan)
  else if (Array.isArray(plan)) rows = plan.every((row) => typeof row === 'string') ? rowsOfList(plan) : [...plan]
  if (rows.length > 0) return rows
  throw new PicketError(`plan must be text or a list, with at least one row; got ${describe(plan)}`)
}

/** Spaces in a list's rows are floor, unless the list is a template string that was split at its line ends. */
function rowsOfList(list: readonly string[]): string[] {
  const rows = Array.from(list, (row = '') => row.replace(/\r$/, ''))
  if (rows[0] === '' && isBlank(rows.at(-1)!)) return rowsOfText(rows.join('\n'))
  return rows.slice(0, rows.findLastIndex((row) => row !== '') + 1)
}

function rowsOfText(text: string): string[] {
  const lines = text.replace(/^\uFEFF/, '').split(/\r\n?|\n/)
  const width = lines.find((line) => !isBlank(line))?.length
  // A blank line as wide as the others is a row of floor.
  const isRow = (line: string): boolean => !isBlank(line) || line.length === width
  const isTemplate = !isRow(lines[0]!)
  if (isTemplate && isBlank(lines.at(-1)!)) lines.pop()
  const rows = lines.slice(lines.findIndex(isRow), lines.findLastIndex(isRow) + 1)
  const asWritten = isTemplate ? unindented(rows) : rows
  if (isEven(asWritten)) return asWritten
  // A row that follows the opening backtick has no indentation, and spaces at a line's end are easily left there.
  const aligned = isTemplate ? asWritten : [rows[0]!, ...unindented(rows.slice(1))]
  const trimmed = [asWritten, aligned].map((each) => each.map((row) => row.trimEnd()))
  return [aligned, ...trimmed].find(isEven) ?? asWritten
}

function unindented(rows: readonly string[]): string[] {
  const indent = rows.reduce((least, row) => (isBlank(row) ? least : Math.min(least, row.search(/\S/))), Infinity)
  return rows.map((row) => row.slice(indent))
}

function isBlank(line: string): boolean {
  return line.trim() === ''
}

function isEven(rows: readonly string[]): boolean {
  return new Set(rows.map((row) => [...row].length)).size <= 1
}

function marksOf(row: unknown, index: number): Mark[] {
  if (typeof row === 'string') return [...row]
  if (!Array.isArray(row) && !ArrayBuffer.isView(row)) {
    throw new PicketError(`plan must have a string or a list for each row; row ${index} is ${describe(row)}`)
  }
  return Array.from(row as ArrayLike<unknown>, (cell, column) => {
    if (typeof cell === 'boolean') return Number(cell)
    if (isMark(cell)) return cell
    throw new PicketError(`cell ${column}, ${index} of the plan must be a number or a character, got ${describe(cell)}`)
  })
}

function isMark(value: unknown): value is Mark {
  return typeof value === 'string' ? [...value].length === 1 : Number.isFinite(value)
}

function isSolidByDefault(mark: Mark): boolean {
  return typeof mark === 'number' ? mark !== 0 : mark === '#'
}

function matcherOf(solid: SolidMarks): (mark: Mark) => boolean {
  const marks = typeof solid === 'string' ? [...solid] : solid
  if (!Array.isArray(marks) || marks.length === 0 || !marks.every(isMark)) {
    throw new PicketError(`solid must be characters such as "X@", or a list of numbers; got ${describe(solid)}`)
  }
  const names = new Set(marks.map(String))
  return (mark) => names.has(String(mark))
}

function warnOfLikelyMistake(rows: readonly Mark[][]): void {
  const seen = new Set<Mark>()
  for (const row of rows) for (const mark of row) seen.add(mark)
  const marks = [...seen]
  const likely = marks.filter((mark) => typeof mark === 'string' && LOOKS_SOLID.test(mark)).join('')
  if (likely && !marks.some(isSolidByDefault)) {
    warnOnce(`a plan has no "#", and so no walls; if ${describe(likely)} marks them, pass solid: ${describe(likely)}`)
  }
  if (marks.filter((mark) => typeof mark === 'number' && mark !== 0).length > 1) {
    warnOnce('a plan has several numbers besides 0, and all are read as walls; list the walls, as in solid: [1]')
  }
}
