import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'

export const MAIN = 'dist/cli/main.js'

/** Runs the built command. */
export const picket = (...args) =>
  spawnSync(process.execPath, [MAIN, ...args], { encoding: 'utf8', maxBuffer: 2 ** 28 })

/** A file that lasts as long as the test. */
export function scratchFile(name, content) {
  const folder = mkdtempSync(join(tmpdir(), 'picket-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  writeFileSync(join(folder, name), content)
  return join(folder, name)
}
