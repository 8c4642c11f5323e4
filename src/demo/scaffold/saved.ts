import type { SnapshotPart } from 'picket-ai'
import type { Points } from './field.js'

type Column = Float32Array | Uint8Array

/**
 * A scene's own columns as a part of its snapshots. `position` is stored as `x` and `y`, and any other pair as `NAMEX`
 * and `NAMEY`. A scene creates the same entity ids on every run, so they need no remapping.
 */
export function savedColumns(columns: Readonly<Record<string, Column | Points>>): SnapshotPart {
  const entries = Object.entries(columns).flatMap(([name, column]): [string, Column][] => {
    if (!('x' in column)) return [[name, column]]
    return Object.entries(name === 'position' ? column : { [`${name}X`]: column.x, [`${name}Y`]: column.y })
  })
  return {
    checkpointColumns: columns,
    save: () => Object.fromEntries(entries.map(([name, column]) => [name, Array.from(column)])),
    load(data) {
      const saved = data as Record<string, number[]>
      for (const [name, { length }] of entries) {
        const values = saved?.[name]
        if (!Array.isArray(values) || values.length !== length || !values.every(Number.isFinite)) {
          throw new Error(`"${name}" must be ${length} numbers`)
        }
      }
      return () => {
        for (const [name, column] of entries) column.set(saved[name]!)
      }
    },
  }
}

/** An object's numbers as a part of a scene's snapshots. */
export function savedNumbers(numbers: Record<string, number>, onLoaded?: () => void): SnapshotPart {
  const names = Object.keys(numbers)
  return {
    save: () => ({ ...numbers }),
    load(data) {
      const saved = data as Record<string, number>
      const bad = names.find((name) => !Number.isFinite(saved?.[name]))
      if (bad) throw new Error(`"${bad}" must be a number`)
      return () => {
        for (const name of names) numbers[name] = saved[name]!
        onLoaded?.()
      }
    },
  }
}
