import { removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { autoFrame, step } from '../../src/demo/scaffold/scene.js'
import { SCENES } from '../../src/demo/scenes/index.js'
import * as p from '../../src/index.js'
import { createRecorder, loadTimeline, mountInspector, writeTimeline } from '../../src/inspector/index.js'
import { explainQuery, queriesOf } from '../../src/inspector/model/explanation.js'
import { TimelineRecorder } from '../../src/inspector/model/recorder.js'
import { InspectorSession } from '../../src/inspector/model/session.js'
import { guard, patrol, sentry, textsOf } from './sentry.js'

test('it records branches, aborts, key changes and timers, and lists a key that keeps changing once', () => {
  const { recorder, agent, walk } = sentry()
  recorder.watch(agent)
  walk(500, 500, 500, 100, 100, 50)
  const [track] = recorder.timeline.tracks
  expect(textsOf(track)).toEqual([
    'Patrol',
    'position: (1, 0) → (2, 0)',
    'Patrol aborted: Near(220) became true',
    'Chase',
    'away: 500 → 100',
    'Chase aborted: Near(60) became true',
    'Attack',
    'away: 100 → 50',
  ])
  expect(track.frames.at(-1)).toMatchObject({
    tick: 6,
    time: 1.5,
    at: [3, 0],
    timers: [{ node: 3, secondsLeft: expect.closeTo(2) }],
  })
  expect(track.frames[0]).toMatchObject({ active: [0, 8], results: 'rff--ff-r' })
  expect(track.frames[0].values).toEqual([500, [1, 0], 3, 'calm', null, null, 'Bob', false])
})

test("a game's messages and shapes are copied into the next frame, and bad ones are refused", () => {
  const { recorder, agent, walk } = sentry()
  const ring = { kind: 'circle', x: 1, y: 2, radius: 3, color: 0xff0000 }
  recorder.log(agent, 'unheard')
  recorder.watch(agent)
  recorder.log(agent, 'Who goes there?', [ring])
  expect(() => recorder.log(agent, 'lost', [{ ...ring, radius: '3' }])).toThrow('shapes[0].radius must be a number')
  ring.radius = 99
  walk(100, 100)
  const [track] = recorder.timeline.tracks
  expect(textsOf(track)).toEqual(['Who goes there?', 'Chase'])
  expect(track.frames.map(({ shapes }) => shapes)).toEqual([[{ ...ring, radius: 3 }], []])
})

test('the recording is bounded in ticks, messages and tracks', () => {
  const { recorder, agent, walk, spawn, world } = sentry({ ticks: 3 })
  recorder.watch(agent)
  for (let i = 0; i < 10; i++) {
    const other = spawn()
    recorder.watch(other)
    for (let n = 0; n < 500; n++) recorder.log(agent, 'spam')
    walk(100)
    removeEntity(world, other)
  }
  const { tracks } = recorder.timeline
  expect([tracks.length, tracks[0].frames.map(({ tick }) => tick)]).toEqual([5, [8, 9, 10]])
  expect(tracks[0].frames[2].events).toHaveLength(200)
})

test('a track outlives a reload, a restore and a despawn, and a reused id is not in it', () => {
  const { behavior, recorder, agent, walk, world, spawn } = sentry()
  recorder.watch(agent)
  walk(100)
  const snapshot = p.takeSnapshot(behavior)
  behavior.replace(guard, p.defineTree('idler', patrol()))
  walk(100)
  p.restoreSnapshot(behavior, snapshot, { trees: [guard] })
  walk(100)
  removeEntity(world, agent)
  expect(spawn()).toBe(agent)
  walk(100)
  const [{ frames }] = recorder.timeline.tracks
  expect(frames.map(({ tree, lastAbort }) => [tree.name, lastAbort])).toEqual([
    ['guard', null],
    ['idler', 'Chase aborted: the agent was given another tree'],
    ['guard', 'Chase aborted: the agent was detached or despawned'],
  ])
  expect([recorder.isWatched(agent), frames[2].events.at(-1).text]).toEqual([false, 'Despawned or detached'])
  expect(loadTimeline(writeTimeline(recorder.timeline)).tracks[0].frames).toEqual(frames)
})

test('counts name their nodes', () => {
  const { recorder, spawn, walk } = sentry()
  spawn({ away: 100 })
  spawn({ away: 100 })
  expect(recorder.countsOf(guard)).toBeUndefined()
  recorder.setCounting(true)
  walk(500)
  expect(recorder.countsOf(guard).filter(({ label }) => /^(Attack|Chase|Patrol)/.test(label))).toEqual([
    { label: 'Attack', agents: 0, isReached: false },
    { label: 'Chase', agents: 2, isReached: true },
    { label: 'Patrol', agents: 1, isReached: true },
  ])
})

test('bad input is refused by name, and leaves the system free to inspect', () => {
  const { behavior, recorder, agent } = sentry()
  recorder.watch(agent)
  expect(() => createRecorder(behavior)).toThrow('is being inspected already')
  expect(() => recorder.watch(40)).toThrow('entity 40 has no tree attached')
  recorder.dispose()
  expect(() => recorder.watch(agent)).toThrow('has been disposed')
  expect(() => createRecorder({})).toThrow('createRecorder needs a behavior system')
  expect(() => createRecorder(behavior, { tick: 5 })).toThrow('did you mean "ticks"?')
  expect(() => createRecorder(behavior, { ticks: 0 })).toThrow('ticks must be a whole number, at least 1')
  expect(() => createRecorder(behavior, { position: { x: [] } })).toThrow('position must be two columns')
  createRecorder(behavior).watch(agent)
})

test.each([
  [{ pause() {} }, 'pause and resume must be given together'],
  [{ viewProjection() {} }, 'viewProjection needs the option "up"'],
  [{ up: 'y', viewProjection() {}, toScreen() {} }, 'takes the place of toScreen'],
  [{ up: 'y', agentHeight: 2 }, 'agentHeight needs the option "viewProjection"'],
  [{ onreplace() {} }, 'did you mean "onReplace"'],
  [{ overlays: { senses() {} } }, 'overlays: unknown option "senses"'],
  [{ shortcuts: 'no' }, 'shortcuts must be true or false'],
  [{ storageKey: 1 }, 'storageKey must be a string'],
  [{ files: [{ file: 'a.js', text: '' }] }, 'files[0].tree must be'],
  [{}, 'needs a page'],
])('mounting with %j is refused', (options, message) => {
  expect(() => mountInspector(sentry().behavior, options)).toThrow(message)
})

const HEADLESS = Object.values(SCENES).filter(({ name }) => name !== 'scripted')

test.each(HEADLESS)('watching, counting, overlays and explaining leave the hash of $name alone', (scene) => {
  const [plain, watched] = [0, 1].map(() => scene.create({ agents: 30, seed: 3, variant: scene.variants?.[0] }))
  const recorder = new TimelineRecorder(watched.behavior, { position: watched.position })
  const session = new InspectorSession(recorder, {})
  for (let tick = 0; tick < 300; tick++) {
    if (tick % 40 === 10) session.selectNext(1)
    if (tick === 100) for (const name of session.sources.names) session.setOverlay(name, true)
    if (tick === 200) session.setOverlay('behavior', false)
    if (tick % 40 === 20)
      for (const query of queriesOf(recorder, session.entity)) explainQuery(recorder, query, session.entity)
    if (tick % 20 === 10) expect(p.hashState(watched.behavior)).toBe(p.hashState(plain.behavior))
    for (const simulation of [plain, watched]) step(simulation, autoFrame(simulation, 1 / 30))
  }
  expect(p.hashState(watched.behavior)).toBe(p.hashState(plain.behavior))
  expect(loadTimeline(writeTimeline(recorder.timeline)).tracks.length).toBeGreaterThan(2)
})
