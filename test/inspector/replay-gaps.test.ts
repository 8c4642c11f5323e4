import { expect, test } from 'vitest'
import * as p from '../../src/index.js'
import { TimelineRecorder } from '../../src/inspector/model/recorder.js'
import { Replayer } from '../../src/inspector/replay/replayer.js'
import { setup } from '../support/harness.js'

const RESTORED = 'restored a snapshot or a checkpoint'
const treeOf = (seconds) => p.defineTree('idle', p.wait({ seconds }))

/** Each frame's input is added to a total. It has been saved both ways at the start. */
function game(inFrame = () => {}) {
  const { behavior, spawn } = setup({ total: p.shared(p.key.f64()) })
  const [agent, other] = [spawn(treeOf(1)), spawn(treeOf(1))]
  const save = p.takeSnapshot(behavior)
  const checkpoints = p.createCheckpoints(behavior, { frames: 2 })
  checkpoints.save(0)
  const load = () => p.restoreSnapshot(behavior, save, { migrate: true })
  const update = (input) => {
    inFrame(input, load)
    behavior.shared.total += input
    behavior.tick(0.1)
  }
  const recorder = new TimelineRecorder(behavior, {})
  recorder.watch(agent)
  const replayer = new Replayer(recorder, { update })
  const play = (input, frames) => {
    for (let i = 0; i < frames; i++) replayer.play(input)
  }
  return { behavior, agent, other, checkpoints, replayer, load, play }
}

test.each([
  ['a load', RESTORED, ({ load }) => load()],
  ['a rollback', RESTORED, ({ checkpoints }) => checkpoints.rewind(0)],
  ['a tick', 'ticked outside inspector.play', ({ behavior }) => behavior.tick(0.1)],
  ['a despawn', 'added or removed an agent outside inspector.play', ({ behavior, other }) => behavior.detach(other)],
])('the recorded input stops at %s between frames, and says why', (_, gap, act) => {
  const made = game()
  const { behavior, replayer, play } = made
  play(1, 70)
  const before = p.hashState(behavior)
  act(made)
  play(100, 70)
  for (const _retry of [1, 2]) {
    replayer.rewindTo(10)
    expect([replayer.future.length, replayer.gap]).toEqual([60, gap])
    play(0, 60)
    expect([p.hashState(behavior), replayer.gap]).toEqual([before, gap])
  }
  play(0, 601)
  expect([behavior.shared.total, replayer.gap]).toEqual([70, undefined])
})

test('a load while the recorded input plays ends it', () => {
  const { behavior, replayer, load, play } = game()
  play(1, 30)
  replayer.rewindTo(10)
  play(0, 5)
  load()
  play(7, 1)
  expect([behavior.shared.total, replayer.future, replayer.gap]).toEqual([7, [], RESTORED])
})

test('a load right after a rewind to a checkpoint is a gap too', () => {
  const { replayer, load, play } = game()
  play(1, 70)
  replayer.rewindTo(60)
  load()
  play(2, 10)
  replayer.rewindTo(50)
  expect([replayer.future.length, replayer.gap]).toEqual([10, RESTORED])
})

test('an edit, a load inside a frame, and a load before the chosen tick stop nothing', () => {
  const { behavior, agent, replayer, load, play } = game((input, load) => input === 2 && load())
  play(1, 10)
  load()
  play(1, 10)
  play(2, 1)
  behavior.replace(behavior.treeOf(agent), treeOf(2))
  play(1, 9)
  replayer.rewindTo(15)
  expect([replayer.future.length, replayer.gap]).toEqual([15, undefined])
  play(0, 15)
  expect(behavior.shared.total).toBe(11)
})
