import { execSync } from 'node:child_process'

/** Builds the library, the page and the benchmark, once for all projects. `SKIP_BUILD=1` reuses the last build. */
export default function build() {
  if (process.env.SKIP_BUILD) return
  const env = { ...process.env, NODE_ENV: 'production' }
  execSync('node .ci/build.js && npx tsc -p bench --noCheck', { env, stdio: ['ignore', 'pipe', 'inherit'] })
  process.env.SKIP_BUILD = '1'
}
