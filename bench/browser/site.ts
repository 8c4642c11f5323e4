import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build, preview } from 'vite'

const PAGE = '<!doctype html><link rel="icon" href="data:,"><script type="module" src="page.js"></script>'
/** They give a page shared memory, and a clock that steps by 5 µs and not 100. */
const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' }

const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url))

/** Bundles the cases as a game would be, and serves them on this machine. */
export async function serveCases(): Promise<{ url: string; close(): Promise<void> }> {
  const outDir = await mkdtemp(join(tmpdir(), 'picket-bench-'))
  const config = { root: pathOf('.'), configFile: false, logLevel: 'error' } as const
  const input = { page: pathOf('./page.js'), worker: pathOf('../lab/worker.js') }
  // All in one folder, so that any chunk finds the worker beside itself.
  const output = { entryFileNames: '[name].js', chunkFileNames: '[hash].js' }
  await build({ ...config, build: { outDir, rolldownOptions: { input, output } } })
  await writeFile(join(outDir, 'index.html'), PAGE)
  const server = await preview({
    ...config,
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0, headers: ISOLATION },
  })
  return {
    url: server.resolvedUrls!.local[0]!,
    async close() {
      await server.close()
      await rm(outDir, { recursive: true })
    },
  }
}
