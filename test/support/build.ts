import { execSync } from 'node:child_process'

/** Builds the library, the page and the benchmark, once for all projects. `SKIP_BUILD=1` reuses the last build. */
export default function build() {
  if (process.env.SKIP_BUILD) return
  // Unit tests need no page.
  const library = process.env.npm_lifecycle_event === 'test:quick' ? 'npx tsc -p src --noCheck' : 'node .ci/build.js'
  const env = { ...process.env, NODE_ENV: 'production' }
  execSync(`${library} && npx tsc -p bench --noCheck`, { env, stdio: ['ignore', 'pipe', 'inherit'] })
  process.env.SKIP_BUILD = '1'
}
