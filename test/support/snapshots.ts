import { mapValues } from '../../src/core/data.js'
import { packArray, unpack } from '../../src/snapshot/packing.js'

/** A snapshot's state with each system's rows written out, as they were before version 6. */
export function dense(state) {
  const denseRows = (saved) => {
    const numbers =
      Array.isArray(saved.rows) && unpack('rows', saved.rows, Float64Array, saved.count * saved.fields.length)
    return numbers ? { ...saved, rows: packArray(numbers) } : saved
  }
  return {
    ...state,
    parts: mapValues(state.parts, (part) => (part.state ? { ...part, state: mapValues(part.state, denseRows) } : part)),
  }
}
