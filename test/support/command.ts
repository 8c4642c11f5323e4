import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { format } from 'node:util'
import { onTestFinished, vi } from 'vitest'

export const MAIN = 'dist/cli/main.js'

let runs = 0

/** Runs the built command in this process, which loads the library once instead of for every case. */
export async function picket(...args) {
  const [stdout, stderr] = [[], []]
  const spies = [
    vi.spyOn(process, 'argv', 'get').mockReturnValue(['node', 'picket', ...args]),
    vi.spyOn(console, 'log').mockImplementation((...parts) => stdout.push(format(...parts), '\n')),
    vi.spyOn(console, 'error').mockImplementation((...parts) => stderr.push(format(...parts), '\n')),
    vi.spyOn(process.stdout, 'write').mockImplementation((text) => stdout.push(text)),
    vi.spyOn(process.stdout, 'on').mockReturnThis(),
  ]
  try {
    // A new query has the module run again.
    await import(/* @vite-ignore */ `/dist/cli/main.js?run=${runs++}`)
    return { status: process.exitCode ?? 0, stdout: stdout.join(''), stderr: stderr.join('') }
  } finally {
    process.exitCode = undefined
    for (const spy of spies) spy.mockRestore()
  }
}

/** Runs it in a process of its own. */
export const spawnPicket = (...args) =>
  spawnSync(process.execPath, [MAIN, ...args], { encoding: 'utf8', maxBuffer: 2 ** 28 })

/** A file that lasts as long as the test. */
export function scratchFile(name, content) {
  const folder = mkdtempSync(join(tmpdir(), 'picket-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  writeFileSync(join(folder, name), content)
  return join(folder, name)
}
