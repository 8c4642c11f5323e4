import { execSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { TestProject } from 'vitest/node'

/** Packs the build once, for all the tests that install it. */
export default function pack(project: TestProject) {
  const folder = mkdtempSync(join(tmpdir(), 'picket-packed-'))
  // Scripts stay off, as they would build again.
  const report = execSync(`npm pack --json --ignore-scripts --pack-destination "${folder}"`)
  const [{ filename, files }] = Object.values(JSON.parse(String(report)))
  project.provide('packed', { tarball: join(folder, filename), files: files.map(({ path }) => path) })
  return () => rmSync(folder, { recursive: true })
}
