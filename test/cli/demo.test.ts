import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { expect, onTestFinished, test } from 'vitest'
import { MAIN, spawnPicket } from '../support/command.js'

test('serves the built page and nothing else, and says when its port is taken', async () => {
  const server = spawn(process.execPath, [MAIN, 'demo', '--port', '0'])
  onTestFinished(() => void server.kill())
  const address = new URL(String(await once(server.stdout, 'data')))
  expect(address.hostname).toBe('127.0.0.1')

  const html = await (await fetch(new URL('/?scene=lab', address))).text()
  const script = await fetch(new URL(html.match(/<script[^>]* src="([^"]+)"/)[1], address))
  expect(script.headers.get('content-type')).toContain('javascript')
  expect((await fetch(new URL('/..%2fcli/main.js', address))).status).toBe(404)
  expect(spawnPicket('demo', '--port', address.port)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('in use'),
  })
})
