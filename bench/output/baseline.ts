import { readFileSync, writeFileSync } from 'node:fs'
import type { Row } from '../harness/case.js'

const FORMAT = 'picket-bench'
const VERSION = 1

export type Timing = Pick<Row, 'case' | 'subject' | 'variant' | 'agents' | 'nsPerAgentTick'>

export interface Baseline {
  readonly machine: string
  readonly rows: readonly Timing[]
}

export function saveBaseline(file: string, { machine, rows }: Baseline): void {
  writeFileSync(file, `${JSON.stringify({ format: FORMAT, version: VERSION, machine, rows }, null, 2)}\n`)
}

/** Throws an error that names the file and its fault. */
export function loadBaseline(file: string): Baseline {
  try {
    return checked(JSON.parse(readFileSync(file, 'utf8')))
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    if (error instanceof SyntaxError) throw new Error(`${file}: it is not JSON`)
    throw new Error(`${file}: ${code === 'ENOENT' ? 'there is no such file' : message}`)
  }
}

function checked(data: Record<string, unknown> | null): Baseline {
  if (data?.format !== FORMAT) throw new Error('it is not a baseline; make one with --save')
  const { version, machine, rows } = data
  if (version !== VERSION) throw new Error(`it has version ${JSON.stringify(version)}, and only ${VERSION} can be read`)
  if (typeof machine !== 'string') throw new Error('"machine" must be a string')
  if (!Array.isArray(rows)) throw new Error('"rows" must be a list')
  for (const [index, row] of rows.entries()) {
    const fault = (field: string, kind: string): Error => new Error(`"${field}" of row ${index + 1} must be ${kind}`)
    for (const field of ['case', 'subject']) if (typeof row?.[field] !== 'string') throw fault(field, 'a string')
    for (const field of ['agents', 'nsPerAgentTick']) {
      if (!Number.isFinite(row[field]) || row[field] < 0) throw fault(field, 'a number, 0 or more')
    }
  }
  return { machine, rows }
}
