import { onTestFinished } from 'vitest'
import { setWarningHandler } from '../../src/core/warnings.js'
import type { Walls } from '../../src/spatial/index.js'

/** A string for each row, with `#` for a wall and `.` for floor. */
export function drawn(walls: Walls): string[] {
  return Array.from({ length: walls.rows }, (_, row) =>
    Array.from({ length: walls.columns }, (_, column) => (walls.isBlocked(column, row) ? '#' : '.')).join(''),
  )
}

/** A list that fills with the warnings of the running test. */
export function collectWarnings(): string[] {
  const warnings: string[] = []
  setWarningHandler((message) => warnings.push(message))
  onTestFinished(() => setWarningHandler())
  return warnings
}
