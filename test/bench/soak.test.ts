import { expect, onTestFinished, test, vi } from 'vitest'
import { SCENE_SOAKS } from '../../bench/soak/scenes.js'
import { SKIRMISH_SOAKS } from '../../bench/soak/skirmish.js'
import { runSoak } from '../../bench/soak/soak.js'
import { EVERY } from '../../bench/soak/upheavals.js'
import { addSnapshotPart, hashState, takeSnapshot } from '../../src/index.js'

/** A world that holds `bytesAt(tick)`. */
function isFlat(bytesAt) {
  let bytes = 0
  const start = () => ({ tick: (tick) => (bytes = bytesAt(tick)), dispose() {} })
  return runSoak(
    { name: 'made up', start },
    100_000,
    () => bytes,
    () => {},
  ).isFlat
}

test('a leak of eight bytes a tick is caught, and early growth or one spike is no leak', () => {
  expect(isFlat((tick) => 8 * tick)).toBe(false)
  expect(isFlat((tick) => 100 * Math.min(tick, 25_000))).toBe(true)
  expect(isFlat((tick) => (tick === 100_000 ? 1e7 : 0))).toBe(true)
})

/** Plays 30 ticks, of which the 15th takes the number `upheaval`. */
function play(soak, upheaval) {
  const { behavior, tick, dispose } = soak.start()
  onTestFinished(dispose)
  let restores = 0
  addSnapshotPart(behavior, 'restores', { save: () => 0, load: () => () => void restores++ })
  const trees = () => takeSnapshot(behavior).entities.flatMap((entity) => behavior.treeOf(entity) ?? [])

  for (let number = 1; number < 15; number++) tick(number)
  const oldTrees = new Set(trees())
  tick(upheaval)
  const kept = trees().map((tree) => oldTrees.has(tree))
  for (let number = 16; number <= 30; number++) tick(number)
  return { restores, kept: new Set(kept), time: behavior.time, hash: hashState(behavior) }
}

test.each([...SCENE_SOAKS, ...SKIRMISH_SOAKS])(
  '$name (%#) reloads its trees, and a restore changes nothing',
  (soak) => {
    // A scene logs the error of a leaf, and plays on.
    const log = vi.spyOn(console, 'error')
    onTestFinished(() => log.mockRestore())
    const isUnbroken = soak.variant === 'unbroken'
    const reloaded = play(soak, EVERY.reload)
    expect(reloaded).toMatchObject({ restores: 0, kept: new Set([isUnbroken]), time: expect.closeTo(0.5) })
    expect(play(soak, EVERY.reload * EVERY.restore)).toEqual({ ...reloaded, restores: isUnbroken ? 0 : 1 })
    expect(log).not.toHaveBeenCalled()
  },
)
