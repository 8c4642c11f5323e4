import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { text } from 'node:stream/consumers'
import { build, createLogger } from 'vite'
import { expect } from 'vitest'

export const TSC = resolve('node_modules/typescript/bin/tsc')

/** Runs Node in a project. */
export async function run(cwd: string, ...args: string[]) {
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, NO_COLOR: '1', FORCE_COLOR: undefined } })
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
  return { status, stdout, stderr }
}

export const commandIn = (folder: string) => join(folder, 'node_modules/picket-ai/dist/cli/main.js')
export const picket = (folder: string, ...args: string[]) => run(folder, commandIn(folder), ...args)

/** Builds a page's script with Vite's defaults, and returns the modules that have code in it. A warning fails the test. */
export async function bundle(root: string, source: string): Promise<string[]> {
  writeFileSync(join(root, 'main.js'), source)
  writeFileSync(join(root, 'index.html'), '<script type="module" src="./main.js"></script>')
  const warnings: string[] = []
  const warn = (message: string) => void warnings.push(message)
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'warn',
    customLogger: { ...createLogger('silent'), warn, warnOnce: warn },
    build: { write: false, minify: false, chunkSizeWarningLimit: Infinity },
  })
  expect(warnings).toEqual([])
  return output.flatMap(({ modules = {} }) => Object.keys(modules).filter((id) => modules[id].renderedLength > 0))
}
