import { execFile } from 'node:child_process'
import { mkdtempSync, readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { inject } from 'vitest'

const { devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'))

/** Windows finds `npm.cmd` only through a shell. */
const npm = (cwd: string, ...args: string[]) =>
  promisify(execFile)('npm', args, { cwd, shell: process.platform === 'win32', maxBuffer: 2 ** 26 })

/** A folder that no `node_modules` lies above. The caller removes it. */
export function emptyProject(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'picket-project-')))
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }')
  return folder
}

/** The suite's build as a tarball, and the files in it. */
export const packed: { tarball: string; files: string[] } = inject('packed')

/** Runs `npm install` in a project. A package that we use too comes at our version, which is in npm's cache. */
export async function install(folder: string, ...packages: string[]): Promise<void> {
  const specs = packages.map((name) => (devDependencies[name] ? `${name}@${devDependencies[name]}` : name))
  await npm(folder, 'install', '--prefer-offline', '--no-audit', '--no-fund', '--include=dev', ...specs)
}

/** Installs the packed package, and any others, in a project. It replaces a `picket-ai` that the project lists. */
export async function installPicket(folder: string, ...others: string[]): Promise<void> {
  await install(folder, packed.tarball, ...others)
}
