import { readFileSync } from 'node:fs'
import { removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { autoFrame, step } from '../../src/demo/scaffold/scene.js'
import { SCENES } from '../../src/demo/scenes/index.js'
import { expr } from '../../src/expr/index.js'
import * as p from '../../src/index.js'
import { createRecorder, loadTimeline, writeTimeline } from '../../src/inspector/index.js'
import { activityOf, gapIn } from '../../src/inspector/model/format.js'
import { InspectorSession } from '../../src/inspector/model/session.js'
import { consider, enterIf, prepare, state, stateTree, transition } from '../../src/state-tree/index.js'
import { backend } from '../support/harness.js'
import { attack, chase, guard, near, patrol, sentry, textsOf } from './sentry.js'

const close = near({ range: 60 })
const pause = (seconds = 0.5) => p.wait({ seconds })
const named = (name, ...children) => state({ name }, ...children)
const gameOf = (root) => sentry({}, root.root ? root : p.defineTree('t', root))
const doing = (frame) => gapIn(frame)?.activity ?? activityOf(frame.tree.nodes, frame.active)
const eventsOf = ({ frames }, ...kinds) =>
  frames.flatMap(({ events }) => events.filter(({ kind }) => kinds.includes(kind)).map(({ text }) => text))

/** The track of an agent that is watched from its first tick, and is at each distance in turn. */
function recorded(root, ...distances) {
  const { recorder, agent, walk } = gameOf(root)
  recorder.watch(agent)
  walk(...distances)
  return recorder.timeline.tracks[0]
}

describe('the frame that watching starts with', () => {
  const observed = p.selector(p.when({ aborts: 'both' }, close, chase()), p.sequence(patrol(), pause()))

  test('has the path, keys and position, runs nothing, and is not counted among the ticks', () => {
    const { recorder, agent, walk, behavior } = gameOf(observed)
    walk(500, 400)
    const hash = p.hashState(behavior)
    const start = recorder.watch(agent)
    const [track] = recorder.timeline.tracks
    expect(start).toMatchObject({ tick: 2, active: [0, 4, 5], results: 'r---rr-', at: [2, 0], events: [] })
    expect([start.values[0], p.hashState(behavior), track.start, track.frames]).toEqual([400, hash, start, []])
    walk(50)
    expect(track.frames.map(({ lastAbort }) => lastAbort)).toEqual(['Patrol aborted: Near(60) is true'])
    expect([recorder.watch(agent), JSON.parse(writeTimeline(recorder.timeline)).version]).toEqual([start, 1])
  })

  const flagged = p.condition('Alarm', { watches: ['alarm'], check: (bb) => bb.alarm })
  const listen = p.waitForEvent({ event: 'go' })
  test.each([
    [guard, [], 'No path yet'],
    [guard, [100], 'Chase or Patrol'],
    [guard, [50], 'Its tree succeeded'],
    [p.sequence(close, chase()), [500], 'Its tree failed'],
    [p.reactiveSequence(close, p.effect('Shout', () => {})(), chase()), [50], 'Chase'],
    [p.reactiveSelector(p.reactiveSequence(flagged(), chase()), patrol()), [9], 'Patrol'],
    [
      p.reactiveSelector(p.reactiveSequence(p.invert(p.isSet({ key: 'alarm' })), listen), patrol()),
      [9],
      'waitForEvent(go)',
    ],
    [p.simpleParallel(pause(), chase()), [9], 'wait(0.5) + perhaps Chase'],
    [stateTree(named('A', pause(0)), named('B', chase())), [9], 'A'],
    [stateTree(named('A', pause(0), transition({ to: 'B' })), named('B', chase())), [9], 'B › Chase'],
  ])('says what is known, and no more: %#', (root, distances, activity) => {
    const { recorder, agent, walk } = gameOf(root)
    walk(...distances)
    expect(doing(recorder.watch(agent))).toBe(activity)
  })

  test('names the candidates if one of them must have been aborted, and is exact while the crowd is counted', () => {
    const { recorder, agent, walk } = sentry()
    walk(100)
    recorder.watch(agent)
    walk(50)
    expect(recorder.frameStateOf(agent).lastAbort).toBe('Chase or Patrol aborted: Near(60) is true')
    recorder.unwatch(agent)
    recorder.setCounting(true)
    walk(100)
    expect(doing(recorder.watch(agent))).toBe('Chase')
  })

  test('stays for a paused agent, returns with a snapshot, and outlasts a despawn', () => {
    const { recorder, agent, walk, behavior, world } = gameOf(observed)
    const session = new InspectorSession(recorder, {})
    walk(500)
    const snapshot = p.takeSnapshot(behavior)
    walk(50)
    behavior.pause(agent)
    session.select(agent)
    walk(500, 500)
    expect(session.track.frames.map(doing)).toEqual(['Chase', 'Chase'])
    p.restoreSnapshot(behavior, snapshot, { trees: [behavior.treeOf(agent)] })
    expect(doing(session.frameState)).toBe('Patrol')
    session.close()
    session.select(agent)
    removeEntity(world, agent)
    expect(doing(session.frameState)).toBe('Patrol')
  })

  test('waits for the end of the tick if a leaf starts the watch', () => {
    const look = p.effect('Look', (bb) => void game.recorder.watch(bb.entity))
    const game = gameOf(p.sequence(look(), pause()))
    game.walk(9)
    expect(game.recorder.timeline.tracks[0].frames.map(doing)).toEqual(['wait(0.5)'])
  })

  test('keeps a breakpoint from firing on a node that was running already', () => {
    const { recorder, agent, walk } = gameOf(observed)
    const session = new InspectorSession(recorder, {})
    walk(500)
    session.select(agent)
    session.breakpoints.toggle(session.frameState.tree, 5)
    walk(500)
    expect(session.hit).toBeUndefined()
  })
})

describe('the last abort', () => {
  const guarded = (body) => p.repeat(p.forceSuccess(p.when({ aborts: 'self' }, p.invert(close), body)))
  test.each([
    [p.simpleParallel(pause(), chase())],
    [p.parallel({ succeed: 1 }, pause(), chase())],
    [p.service({ interval: 0.5 }, chase(), pause())],
    [stateTree(named('A', pause(), chase()))],
    [stateTree(named('A', prepare(attack()), pause(), transition({ to: 'B', delay: 0.25 })), named('B', pause()))],
    [stateTree(named('A', p.invert(pause()), transition({ to: 'failure' })))],
  ])('is not replaced by a completion or a clean-up: %#', (body) => {
    const { frames } = recorded(guarded(body), 500, 50, ...new Array(12).fill(500))
    expect(frames.at(-1).lastAbort).toMatch(/^(wait\(0.5\)|Chase) aborted: Near\(60\) became true$/)
  })

  test.each([
    [guarded(p.simpleParallel(chase(), patrol())), 'Chase aborted: Near(60) became true'],
    [guarded(p.wrapper('Hunt', { enter() {} })(p.repeat(attack()))), 'Hunt aborted: Near(60) became true'],
    [guarded(pause(3 * 0.8)), 'wait(2.4) aborted: Near(60) became true'],
    [
      stateTree(
        named('A', prepare(attack()), chase(), transition({ on: 'tick', to: 'B' }, close)),
        named('B', attack()),
      ),
      'Chase aborted: Near(60) became true, so transition(tick → B) was taken',
    ],
    [
      stateTree(named('A', chase(), transition({ on: 'tick', to: 'B', delay: 0.25 })), named('B', patrol())),
      'Chase aborted: the delay of transition(tick → B) ran out',
    ],
  ])('names what was interrupted: %#', (root, text) => {
    expect(recorded(root, 500, 50).frames.at(-1).lastAbort).toBe(text)
  })

  test.each(['town', 'fortress'])('in %s is never a completion', (name) => {
    const scene = Object.values(SCENES).find((one) => one.name === name)
    const game = scene.create({ agents: 20, seed: 3, variant: scene.variants?.[0], backend })
    const recorder = createRecorder(game.behavior)
    for (const agent of game.agents) recorder.watch(agent)
    for (let i = 0; i < 400; i++) {
      if (i % 100 === 50) for (const agent of game.agents) game.behavior.send(agent, 'alarm')
      step(game, autoFrame(game, 1 / 10))
    }
    const texts = new Set(
      recorder.timeline.tracks.flatMap(({ frames }) => frames.flatMap((one) => one.lastAbort ?? [])),
    )
    expect(texts.size).toBeGreaterThan(1)
    expect([...texts].filter((text) => /succeeded$|\d{10}/.test(text))).toEqual([])
  })
})

describe('why a state was chosen', () => {
  const away = p.fromKey('away')
  const errands = stateTree(
    state(
      { name: 'Day', select: 'highestUtility' },
      named('Rest', consider({ value: away, to: 1000 }), pause(0.25)),
      state({ name: 'Hunt', weight: 0.5 }, consider({ value: 0.8 }), consider(p.invert(close)), chase()),
      named('Shop', enterIf(close), consider({ value: 0.9 }), patrol()),
    ),
    named('Flee', patrol()),
    transition({ on: 'tick', to: 'Flee', reenter: false }, near({ range: 10 })),
  )
  const scoresOf = ({ tree, scores = [] }) =>
    scores.map(({ node, score, isChosen }) => `${tree.nodes[node].label} ${score}${isChosen ? '!' : ''}`).join(', ')

  test('each frame has the last transition, and the scores as they were at the choice', () => {
    const track = recorded(errands, 500, 250, 900, 5)
    expect(eventsOf(track, 'transition', 'choice')).toEqual([
      'Started in Rest',
      'Day chose Rest: Shop 0.9, Rest 0.5, Hunt 0.4',
      'Rest → Hunt: wait(0.25) succeeded, and no transition applied',
      'Day chose Hunt: Shop 0.9, Hunt 0.4, Rest 0.25',
      'Hunt → Flee by transition(tick → Flee): Near(10) became true',
    ])
    expect(eventsOf(track, 'branch')).toEqual(['Rest › wait(0.25)', 'Hunt', 'Hunt › Chase', 'Flee › Patrol'])
    const hunting =
      'state(Rest) 0.25, consider($away) 0.25, state(Hunt) 0.4!, consider(0.8) 0.8, consider 1, state(Shop) 0.9, consider(0.9) 0.9'
    expect(track.frames.slice(1).map(scoresOf)).toEqual([hunting, hunting, ''])
    const text = writeTimeline({ tracks: [track] })
    expect([JSON.parse(text).version, loadTimeline(text).tracks[0].frames]).toStrictEqual([4, track.frames])
  })

  test('a stored file of version 4 opens', () => {
    const [first, second] = loadTimeline(
      readFileSync(new URL('../fixtures/timelines/version-4.json', import.meta.url)),
    ).tracks
    expect(first.frames.at(-1).lastTransition).toBe('Hunt → Flee by transition(tick → Flee): Near(10) became true')
    expect(scoresOf(first.frames[0])).toContain('state(Rest) 0.5!')
    expect(second.frames.map(doing)).toEqual(['Chase or Patrol'])
  })

  test.each([
    [transition({ to: 'success' }), 'A → success by transition(completed → success): wait(0.25) succeeded'],
    [transition({ to: 'B', delay: 0.25 }), 'A → B by transition(completed → B): its delay ran out'],
    [transition({ on: 'tick', to: 'A', reenter: true }), 'A → A by transition(tick → A)'],
  ])('a transition is put in words, and once if it repeats on every tick: %#', (exit, text) => {
    const track = recorded(stateTree(named('A', pause(0.25), exit), named('B', chase())), 9, 9, 9)
    expect(eventsOf(track, 'transition').filter((one) => !one.startsWith('Started'))).toEqual([text])
  })

  test("a utility selector's scores are known at once, and each new choice is listed", () => {
    const options = [p.scored({ score: expr('away / 100') }, patrol()), p.scored({ score: 2 }, chase())]
    const { recorder, agent, walk } = gameOf(p.utilitySelector({ interval: 0 }, ...options))
    walk(500)
    expect(recorder.watch(agent).scores).toEqual([
      { node: 1, score: 5, isChosen: true },
      { node: 3, score: 2, isChosen: false },
    ])
    walk(400, 100, 50)
    expect(eventsOf(recorder.timeline.tracks[0], 'choice')).toEqual([
      expect.stringMatching(/^utilitySelector\(0\) chose scored\(2\) › Chase: scored\(2\) › Chase 2, .* › Patrol 1$/),
    ])
  })
})

describe("a key's events", () => {
  test('each starts from the value that the one before ended with', () => {
    const { recorder, agent, behavior } = gameOf(chase())
    recorder.watch(agent)
    for (const ammo of [1, 1, 2, 1, 1, 1, 2, 3, 4, 5, 5, 5]) {
      behavior.set(agent, 'ammo', ammo)
      behavior.tick(0.1)
    }
    const { frames } = recorder.timeline.tracks[0]
    expect(frames.slice(1).flatMap(({ tick, events }) => events.map(({ text }) => `${tick} ${text}`))).toEqual([
      '3 ammo: 1 → 2',
      '4 ammo: 2 → 1',
      '7 ammo: 1 → 2',
      '10 ammo: 2 → 5',
    ])
  })

  test('a throttled agent that moves on each of its turns is listed once', () => {
    const { recorder, agent, behavior } = gameOf(patrol())
    behavior.setInterval(agent, 1)
    recorder.watch(agent)
    for (let i = 0; i < 400; i++) behavior.tick(1 / 60)
    expect(textsOf(recorder.timeline.tracks[0])).toEqual(['Patrol', 'position: (0, 0) → (1, 0)'])
  })
})
