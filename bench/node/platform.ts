import { fork } from 'node:child_process'
import type { Result } from '../harness/case.js'
import type { Platform, Seat } from '../harness/platform.js'
import { V8_FLAGS } from './heap.js'

export const node: Platform = { name: `Node ${process.versions.node}`, openSeat, async close() {} }

async function openSeat(): Promise<Seat> {
  const child = fork(new URL('./child.js', import.meta.url), {
    execArgv: [...process.execArgv, ...V8_FLAGS],
    stdio: ['ignore', process.stderr, 'inherit', 'ipc'],
  })
  return {
    ask: (request) =>
      new Promise((resolve, reject) => {
        const died = (): void => reject(new Error('its process ended early'))
        child.once('exit', died)
        child.once('message', ({ result }: { result?: Result }) => {
          child.off('exit', died)
          resolve(result)
        })
        child.send(request, (error) => error && died())
      }),
    async close() {
      child.kill()
    },
  }
}
