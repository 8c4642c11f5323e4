import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import * as p from '../../src/index.js'
import { backend } from '../support/harness.js'
import { stockGame } from './stock-game.js'

const digestOf = (lines) => createHash('sha256').update(lines.join('\n')).digest('hex')

const fixture = (name) => JSON.parse(readFileSync(`test/fixtures/snapshots/systems-version-${name}.json`, 'utf8'))

// Every version holds the same three moments. A `future` is a digest of the next 60 ticks.
test.each([1, 2, 3])('the samples of version %i hold every system, and play on as they did', (version) => {
  const samples = fixture(version)
  expect(samples.map(({ snapshot }) => snapshot.version)).toEqual([version, version, version])
  samples.forEach(({ snapshot }, i) => {
    const { behavior, play } = stockGame(backend)
    p.restoreSnapshot(behavior, snapshot)
    const lines = play(60)
    // Recorded with the release, up to the first goal off the map, which is now approached more exactly.
    const { ticks, digest } = fixture('1-first-ticks')[i]
    expect(digestOf(lines.slice(0, ticks))).toBe(digest)
    expect(digestOf(lines)).toBe(fixture(3)[i].future)
  })
})

test('nothing that decides the future is left undeclared: a restore at any tick, over any past, plays on the same', () => {
  const [game, other] = [stockGame(backend), stockGame(backend)]
  const snapshots: p.Snapshot[] = []
  const lines = Array.from({ length: 120 }, () => snapshots.push(p.takeSnapshot(game.behavior)) && game.play(1)[0])
  for (let tick = 0; tick < 100; tick++) {
    p.restoreSnapshot(other.behavior, snapshots[tick])
    expect(other.play(19)).toEqual(lines.slice(tick, tick + 19))
    expect(p.takeSnapshot(other.behavior)).toEqual(snapshots[tick + 19])
  }
})

test('each can be disposed in mid-action and made again, as for a new level', () => {
  const { behavior, systems, creators, join, play } = stockGame(backend)
  for (const [name, create] of Object.entries(creators)) {
    play(23)
    const old = systems[name]
    old.dispose()
    expect(() => old.tick(0.1)).toThrow('has been disposed')
    systems[name] = create()
    join()
    expect(play(60).some((line) => JSON.parse(line)[1].holders.length > 0)).toBe(true)
  }
  expect(behavior.size).toBe(8)
})
