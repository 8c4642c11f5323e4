import { dirname } from 'node:path'
import { expect, test } from 'vitest'
import { findBrowser } from '../../bench/browser/find-browser.js'
import { scratchFile } from '../support/command.js'
import { findFirefox } from './support/firefox.js'

// Said here, so that it is said once. The console would be muted by some reporters.
if (!findBrowser()) {
  process.stderr.write('\n!!! BROWSER TESTS SKIPPED: install Chromium or Chrome, or set CHROME_PATH to one !!!\n\n')
}
if (!findFirefox()) {
  process.stderr.write('\n!!! FIREFOX TESTS SKIPPED: install Firefox, or set FIREFOX_PATH to one !!!\n\n')
}

test('the variable comes first, then the PATH, then an installed Chrome', () => {
  const [named, onPath, installed] = ['mine', 'chromium', 'chrome'].map((name) => scratchFile(name, ''))
  expect(findBrowser({ CHROME_PATH: named, PATH: dirname(onPath) }, [installed])).toBe(named)
  expect(findBrowser({ PATH: dirname(onPath) }, [installed])).toBe(onPath)
  expect(findBrowser({}, [installed])).toBe(installed)
})

test('a missing browser is an error only if one was required or named', () => {
  expect(findBrowser({}, [])).toBeUndefined()
  expect(() => findBrowser({ REQUIRE_BROWSER: '1' }, [])).toThrow('no Chromium')
  expect(() => findBrowser({ CHROME_PATH: 'no-such-browser' }, [])).toThrow('does not exist')
})

test('Firefox is found, and missed, in the same way', () => {
  const [named, onPath, installed] = ['mine', 'firefox-esr', 'firefox'].map((name) => scratchFile(name, ''))
  expect(findFirefox({ FIREFOX_PATH: named, PATH: dirname(onPath) }, [installed])).toBe(named)
  expect(findFirefox({ PATH: dirname(onPath) }, [installed])).toBe(onPath)
  expect(findFirefox({}, [installed])).toBe(installed)
  expect(findFirefox({}, [])).toBeUndefined()
  expect(() => findFirefox({ REQUIRE_BROWSER: '1' }, [])).toThrow('no Firefox')
  expect(() => findFirefox({ FIREFOX_PATH: 'no-such-browser' }, [])).toThrow('does not exist')
})
