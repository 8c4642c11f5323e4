import { execSync } from 'node:child_process'

/** The command and the page are tested as they are built. `SKIP_BUILD=1` reuses the last build. */
export default function build() {
  if (!process.env.SKIP_BUILD)
    execSync('npm run --silent build', {
      env: { ...process.env, NODE_ENV: 'production' },
      stdio: ['ignore', 'pipe', 'inherit'],
    })
}
