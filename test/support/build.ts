import { execSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { TestProject } from 'vitest/node'

const run = (command: string) =>
  execSync(command, { env: { ...process.env, NODE_ENV: 'production' }, stdio: ['ignore', 'pipe', 'inherit'] })

/** Builds and packs once for all the tests of the product. `SKIP_BUILD=1` reuses the last build. */
export default function build(project: TestProject) {
  if (!process.env.SKIP_BUILD) run('npm run --silent build && npx tsc -p bench --noCheck')

  const folder = mkdtempSync(join(tmpdir(), 'picket-packed-'))
  // Scripts stay off, as they would build again.
  const report = run(`npm pack --json --ignore-scripts --pack-destination "${folder}"`)
  const [{ filename, files }] = Object.values(JSON.parse(String(report)))
  project.provide('packed', { tarball: join(folder, filename), files: files.map(({ path }) => path) })
  return () => rmSync(folder, { recursive: true })
}
