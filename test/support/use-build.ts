import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { normalizePath, type Plugin } from 'vite'

const OUTPUTS = Object.entries({ src: 'dist', bench: 'bench/.build' }).map((folders) =>
  folders.map((folder) => `${normalizePath(resolve(folder))}/`),
)

function builtFileOf(file: string): string | undefined {
  const [from, to] = OUTPUTS.find(([folder]) => file.startsWith(folder)) ?? []
  if (!from || !file.endsWith('.ts')) return undefined
  const built = `${to}${file.slice(from.length, -'ts'.length)}js`
  return existsSync(built) ? built : undefined
}

/**
 * Gives a test the built file for each source file that it imports, and leaves loading it to Node.
 * Vitest's own loader reads every import through a getter, which slows the library's loops.
 */
export function useBuild(): Plugin {
  return {
    name: 'use-build',
    enforce: 'pre',
    config: () => ({ test: { server: { deps: { external: [/\/(dist|bench\/\.build)\/.*\.js$/] } } } }),
    async resolveId(id, importer, options) {
      const resolved = await this.resolve(id, importer, options)
      return (resolved && builtFileOf(resolved.id)) ?? resolved
    },
  }
}
