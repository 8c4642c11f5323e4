import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { onTestFinished } from 'vitest'
import { picket } from '../../../src/vite/index.js'

export const FORMS = {
  'guard.json': (leaf) => `{ "version": 1,\n  "root": { "type": "${leaf}" } }`,
  'guard.mdsl': (leaf) => `root {\n  action [${leaf}] }`,
  'guard.js': (leaf) => `// A guard.\nBT.AddAction(${leaf})`,
}

/** A game in a folder of its own, with the built package installed. */
export function createGame() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'picket-')))
  onTestFinished(() => rmSync(root, { recursive: true, maxRetries: 5 }))
  cpSync('test/browser/hot-game', root, { recursive: true })
  mkdirSync(join(root, 'node_modules'))
  symlinkSync(resolve('.'), join(root, 'node_modules/picket-ai'), 'junction')
  symlinkSync(resolve('node_modules/bitecs'), join(root, 'node_modules/bitecs'), 'junction')
  const write = (name, content) => writeFileSync(join(root, name), content)
  for (const [name, form] of Object.entries(FORMS)) write(name, form('Patrol'))
  const plugins = [picket({ globals: ['Patrol', 'Attack'] })]
  return { write, config: { root, plugins, configFile: false as const, logLevel: 'silent' as const } }
}
