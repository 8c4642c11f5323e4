import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import sirv from 'sirv'
import { wholeNumber } from '../demo/setup.js'
import { BAD_USAGE, type Command, CommandError, FAILED, parse, withExitCode } from './command.js'
import { ISOLATION } from './isolation.js'

const HOST = '127.0.0.1'
const DEFAULT_PORT = 4173

export const demo: Command = {
  summary: 'serve the page',
  help: `Usage: picket demo [--port N]

Serves the built page on ${HOST} and prints its address.
/?scene=NAME&agents=N&seed=K opens a scene.

  --port N  default ${DEFAULT_PORT}; 0 takes any free port`,

  async run(args) {
    const { values, positionals } = parse(args, { port: { type: 'string' } })
    if (positionals.length > 0) throw new CommandError(`unexpected argument "${positionals[0]}"`, BAD_USAGE)
    const port = withExitCode(BAD_USAGE, '', () => wholeNumber('port', values.port ?? DEFAULT_PORT, 0, 65_535))
    const page = fileURLToPath(new URL('../page', import.meta.url))
    if (!existsSync(join(page, 'index.html')))
      throw new CommandError('the page is not built; run npm run build', FAILED)

    const server = createServer(
      sirv(page, { etag: true, setHeaders: (response) => response.setHeaders(new Headers(ISOLATION)) }),
    ).listen(port, HOST)
    await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
      const cause = error.code === 'EADDRINUSE' ? `port ${port} is in use; choose another with --port` : error.message
      throw new CommandError(cause, FAILED)
    })
    console.log(`http://${HOST}:${(server.address() as AddressInfo).port}/`)
    console.error('Serving the Picket page. Press Ctrl+C to stop.')
  },
}
