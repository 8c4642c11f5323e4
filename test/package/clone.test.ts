import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { emptyProject } from '../support/install.js'

test.skipIf(!existsSync('.git'))('a clone with core.autocrlf=true has the same bytes in every file', () => {
  const folder = emptyProject()
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const git = (...args: string[]) => execFileSync('git', args, { encoding: 'utf8' })
  for (const autocrlf of ['true', 'input']) {
    git('-c', `core.autocrlf=${autocrlf}`, 'checkout-index', '--all', `--prefix=${folder}/${autocrlf}/`)
  }
  const files = git('ls-files', '-z').split('\0').slice(0, -1)
  const bytesOf = (autocrlf: string, file: string) => readFileSync(join(folder, autocrlf, file))
  expect(files).toContain('.ci/run')
  expect(files.filter((file) => !bytesOf('true', file).equals(bytesOf('input', file)))).toEqual([])
})
