import { execSync } from 'node:child_process'

/** The command, the page and the benchmark are tested as they are built. `SKIP_BUILD=1` reuses the last build. */
export default function build() {
  if (!process.env.SKIP_BUILD)
    execSync('npm run --silent build && npx tsc -p bench --noCheck', {
      env: { ...process.env, NODE_ENV: 'production' },
      stdio: ['ignore', 'pipe', 'inherit'],
    })
}
