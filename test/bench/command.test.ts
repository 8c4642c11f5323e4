import { spawnSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { findBrowser } from '../../bench/browser/find-browser.js'

const bench = (line, env = process.env) =>
  spawnSync(process.execPath, ['bench/.build/main.js', ...line.split(' ')], { encoding: 'utf8', env })

test.for(['', ' --browser'])('a pool does the same work as the hand-written loop%s', (where, { skip }) => {
  skip(where !== '' && !findBrowser())
  const { status, stdout, stderr } = bench(
    `lab --agents 2000 --subject picket-2-threads --subject hand-written --json${where}`,
  )
  expect(status, stderr).toBe(0)
  expect(JSON.parse(stdout)).toMatchObject([
    { case: 'lab', subject: 'picket-2-threads', agents: 2000, workerShare: expect.any(Number) },
    { subject: 'hand-written', nsPerAgentTick: expect.any(Number), bytesPerAgent: expect.any(Number) },
  ])
})

test('a failure is one line, and exit code 1', () => {
  const stderr = 'bench: CHROME_PATH is no-such-browser, which does not exist\n'
  expect(bench('--browser', { CHROME_PATH: 'no-such-browser' })).toMatchObject({ status: 1, stderr })
})
