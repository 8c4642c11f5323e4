import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { check } from '../../src/expr/index.js'
import { defineTree, PicketError, reactiveSequence } from '../../src/index.js'
import { loadTimeline, type Timeline, writeTimeline } from '../../src/inspector/index.js'
import { seeded } from '../support/property.js'
import { chase, sentry, textsOf } from './sentry.js'

const SAMPLE = readFileSync(new URL('../fixtures/timelines/version-1.json', import.meta.url), 'utf8')

function changed(change: (file) => unknown): string {
  const file = JSON.parse(SAMPLE)
  change(file)
  return JSON.stringify(file)
}

test('a stored file of version 1 opens', () => {
  const [track] = loadTimeline(SAMPLE).tracks
  expect(textsOf(track)).toEqual(expect.arrayContaining(['Qui va là ?', 'Chase aborted: Near(60) became true']))
  expect(track.frames.at(-1)).toMatchObject({
    tree: { name: 'guard' },
    timers: [{ node: 3, secondsLeft: expect.closeTo(2) }],
  })
  expect(track.frames[1].shapes).toEqual([{ kind: 'circle', x: 1, y: 0, radius: 220, color: 0xf5a742 }])
})

test('a stored file of version 2 opens, with its heights', () => {
  const { frames } = loadTimeline(readFileSync(new URL('../fixtures/timelines/version-2.json', import.meta.url)))
    .tracks[0]
  expect(frames.at(-1)).toMatchObject({ at: [3, 7], height: 4 })
  expect(frames[1].shapes).toEqual([
    { kind: 'circle', x: 1, y: 7, height: 4, radius: 2, color: 0xf5a742 },
    { kind: 'line', points: [1, 7, 5, 7], heights: [4, 0], color: 0xffffff },
  ])
})

test('a stored file of version 3 opens, with the values in its expressions', () => {
  const { frames } = loadTimeline(readFileSync(new URL('../fixtures/timelines/version-3.json', import.meta.url)))
    .tracks[0]
  expect(frames.map(({ expressions }) => expressions)).toEqual([
    [{ node: 1, text: 'away (22) < 20 * ammo (3)' }],
    [{ node: 1, text: 'away (90) < 20 * ammo (3)' }],
  ])
})

test('each frame keeps the values that its expressions had, in a file of version 3', () => {
  const { recorder, agent, walk } = sentry({}, defineTree('near', reactiveSequence(check('away < 20 * ammo'), chase())))
  recorder.watch(agent)
  walk(22, 90)
  const text = writeTimeline(recorder.timeline)
  const { frames } = loadTimeline(text).tracks[0]
  expect(frames).toStrictEqual(recorder.timeline.tracks[0].frames)
  expect([JSON.parse(text).version, ...frames.map(({ expressions }) => expressions[0].text)]).toEqual([
    3,
    'away (22) < 20 * ammo (3)',
    'away (90) < 20 * ammo (3)',
  ])
})

test('a recording without expressions is written as version 1 unless it has heights', () => {
  const written = (options, shapes = []) => {
    const { recorder, agent, walk } = sentry(options)
    recorder.watch(agent)
    recorder.log(agent, undefined, shapes)
    walk(100)
    const text = writeTimeline(recorder.timeline)
    expect(loadTimeline(text).tracks[0].frames).toStrictEqual(recorder.timeline.tracks[0].frames)
    const { version, tracks } = JSON.parse(text)
    return [version, tracks[0].frames[0].at, tracks[0].frames[0].height]
  }
  const position = { x: [0, 1], y: [0, 2], z: [0, 3] }
  expect(written({})).toEqual([1, [0, 0], undefined])
  expect(written({}, [{ kind: 'point', x: 0, y: 0, height: 1, color: 0 }])).toEqual([2, [0, 0], undefined])
  expect(written({ position, up: 'y' })).toEqual([2, [1, 3], 2])
  expect(written({ position, up: 'z' })).toEqual([2, [1, 2], 3])
})

test('heights that are missing are refused', () => {
  expect(() => sentry({ up: 'y' })).toThrow('the key "position" must have x, y and z')
  const { recorder, agent } = sentry()
  recorder.watch(agent)
  expect(() => recorder.log(agent, 'a', [{ kind: 'line', points: [0, 0, 1, 1], heights: [0], color: 0 }])).toThrow(
    'the length of shapes[0].heights must be 2, got 1',
  )
})

test('a file opens after an editor has saved it again', () => {
  const text = `\uFEFF${JSON.stringify(JSON.parse(SAMPLE), null, '\t').replaceAll('\n', '\r\n')}`
  for (const content of [text, Buffer.from(text), Buffer.from(text, 'utf16le')]) {
    expect(loadTimeline(content)).toEqual(loadTimeline(SAMPLE))
  }
})

test('values that JSON lacks come back as they were shown', () => {
  const { recorder, agent, walk, behavior } = sentry()
  recorder.watch(agent)
  behavior.set(agent, 'bag', { gems: [1, 2] })
  walk(Number.NaN, Infinity)
  const { frames } = loadTimeline(writeTimeline(recorder.timeline)).tracks[0]
  expect(frames).toEqual(recorder.timeline.tracks[0].frames)
  expect([frames[0].values[0], frames[1].values[0], frames[1].values[5]]).toEqual(['NaN', 'Infinity', '{gems: [1, 2]}'])
})

test('an export that would be too large to open keeps its newest frames', () => {
  const { recorder, agent, walk } = sentry()
  recorder.watch(agent)
  for (let i = 0; i < 6; i++) {
    recorder.log(agent, 'x'.repeat(3 * 2 ** 20))
    walk(100)
  }
  expect(loadTimeline(writeTimeline(recorder.timeline)).tracks[0].frames.map(({ tick }) => tick)).toEqual([3, 4, 5, 6])
})

test.each([
  ['', 'the file is empty'],
  [SAMPLE.slice(0, 500), 'edited or cut short'],
  [SAMPLE.replace('{', `{"a":${'['.repeat(20_000)}${']'.repeat(20_000)},`), 'nested more than 500 levels'],
  ['{"version":1,"root":{}}', 'this is not a timeline'],
  [changed((file) => (file.version = 5)), 'has version 5, but this Picket reads only up to 4'],
  [changed((file) => (file.tracks[0].frames[0].expressions = [{ node: 9, text: '' }])), 'expressions[0].node must be'],
  [changed((file) => delete file.version), 'damaged: version is missing'],
  [changed((file) => (file.trees[0].nodes[2].parent = 5)), 'trees[0].nodes[2] cannot have the parent 5'],
  [
    changed((file) => (file.tracks[0].frames[1].tree = 1)),
    'tracks[0].frames[1].tree must be a whole number from 0 to 0',
  ],
  [
    changed((file) => file.tracks[0].frames[0].active.push(99)),
    'frames[0].active[2] must be a whole number from 0 to 8',
  ],
  [
    changed((file) => file.tracks[0].frames[0].values.pop()),
    'the length of tracks[0].frames[0].values must be 8, got 7',
  ],
  [changed((file) => (file.tracks[0].frames[0].results = 'ss')), 'results must be 9 of the letters'],
  [changed((file) => file.tracks[0].frames.reverse()), 'frames[1] is out of order'],
])('a bad file is refused with its cause: %#', (content, cause) => {
  expect(() => loadTimeline(content, { file: 'run.json' })).toThrow(/^run\.json: /)
  expect(() => loadTimeline(content)).toThrow(cause)
})

test('a file of 180 MB is refused by its size', () => {
  expect(() => loadTimeline(new Uint8Array(180e6))).toThrow('larger than 16 MiB')
})

test('whatever value is swapped in, a file is refused with a PicketError, or can be written again', () => {
  const places = (value) =>
    Object.entries(value ?? {}).flatMap(([name, item]) => [
      [value, name],
      ...(typeof item === 'object' ? places(item) : []),
    ])
  const property = fc.property(fc.nat(), fc.jsonValue({ maxDepth: 1 }), (choice, value) => {
    const content = changed((file) => {
      const all = places(file)
      const [owner, name] = all[choice % all.length]
      owner[name] = value
    })
    let timeline: Timeline
    try {
      timeline = loadTimeline(content)
    } catch (error) {
      return error instanceof PicketError && !/Cannot read|is not a function/.test(error.message)
    }
    expect(loadTimeline(writeTimeline(timeline))).toEqual(timeline)
  })
  fc.assert(property, seeded(8, 200))
})
