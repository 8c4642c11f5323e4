import { expect, test, vi } from 'vitest'
import * as p from '../../src/index.js'
import { TimelineRecorder } from '../../src/inspector/model/recorder.js'
import { Replayer } from '../../src/inspector/replay/replayer.js'
import { Checkpointer } from '../../src/snapshot/checkpoints/checkpointer.js'
import { setup } from '../support/harness.js'

const walk = p.action('Walk', (bb) => {
  bb.steps += bb.random()
  return p.Status.Running
})

function game(options = {}, keys = {}) {
  const { behavior, spawn } = setup({ steps: p.key.f64(), ...keys })
  const agent = spawn(walk())
  const replayer = new Replayer(new TimelineRecorder(behavior, {}), { update: () => behavior.tick(0.1), ...options })
  const play = (frames) => {
    for (let i = 0; i < frames; i++) replayer.play(undefined)
  }
  return { behavior, agent, replayer, history: replayer.history, play }
}

test("after its first checkpoint, the history reads the game's objects once for each", () => {
  let reads = 0
  const unit = Object.defineProperty({}, 'x', { enumerable: true, get: () => reads++ })
  const { history, play } = game({ columns: { unit } })
  play(1)
  reads = 0
  play(180)
  expect([history.segments.length, reads]).toEqual([4, 3])
})

test('objects that grow count toward the limit at the next checkpoint, and the past returns when they shrink', () => {
  const columns = { buffer: new Uint8Array(0) }
  const { history, play } = game({ columns, megabytes: 5.5 })
  play(300)
  const counts = [history.segments.length]
  for (const megabytes of [1, 2, 0]) {
    columns.buffer = new Uint8Array(megabytes * 2 ** 20)
    play(180)
    counts.push(history.segments.length)
  }
  expect(counts).toEqual([5, 3, 0, 3])
})

test('a codec that throws costs the past, and does not stop the game', () => {
  const save = () => {
    throw new Error('no way')
  }
  const { behavior, agent, history, play } = game({}, { bag: p.key.object({ save, load: () => ({}) }) })
  behavior.set(agent, 'bag', {})
  play(2)
  expect([behavior.time, history.limit]).toEqual([0.2, 'The game cannot be saved: no way.'])
})

test.each([30, 60, 80])('a rewind to tick %i saves the present once, and uses two checkpoints of its own', (tick) => {
  const { behavior, replayer, play } = game()
  play(tick)
  const then = p.hashState(behavior)
  play(100 - tick)
  const save = vi.spyOn(Checkpointer.prototype, 'save')
  replayer.rewindTo(tick)
  const targets = save.mock.calls.map(([into]) => into)
  expect([targets.length, new Set(targets).size, p.hashState(behavior)]).toEqual([2, 2, then])
})
