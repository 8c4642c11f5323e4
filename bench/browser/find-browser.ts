import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

/** The headless shell comes first, since it takes a quarter less processor time than the whole browser. */
const NAMES = [
  'chromium-headless-shell',
  'chrome-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'chrome.exe',
]
const WINDOWS_ROOTS = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA']
const INSTALLED = [
  '/opt/google/chrome/chrome',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
]

/** `CHROME_PATH`, or else the PATH, or else where Chrome installs itself. */
export function findBrowser(env: NodeJS.ProcessEnv = process.env, installed: string[] = INSTALLED): string | undefined {
  if (env.CHROME_PATH) {
    if (existsSync(env.CHROME_PATH)) return env.CHROME_PATH
    throw new Error(`CHROME_PATH is ${env.CHROME_PATH}, which does not exist`)
  }
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean)
  const found = [
    ...NAMES.flatMap((name) => folders.map((folder) => join(folder, name))),
    ...installed,
    ...WINDOWS_ROOTS.flatMap((root) => (env[root] ? join(env[root], 'Google/Chrome/Application/chrome.exe') : [])),
  ].find((path) => existsSync(path))
  if (!found && env.REQUIRE_BROWSER === '1') throw new Error('REQUIRE_BROWSER=1, but no Chromium or Chrome was found')
  return found
}
