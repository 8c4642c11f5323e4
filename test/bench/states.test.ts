import { expect, test } from 'vitest'
import { states } from '../../bench/state-tree/case.js'

test("the benchmark's state tree moves every guard as its behavior tree does", () => {
  const [asTree, asStates] = states.subjects.map((subject) => {
    const game = states.createGame(200)
    const brain = subject.start(game)
    for (const entity of game.agents) brain.attach(entity)
    const seen = new Set()
    const frames = Array.from({ length: 400 }, (_, tick) => {
      game.advance(tick / 60)
      brain.sense()
      brain.tick()
      for (const state of game.state) seen.add(state)
      return Buffer.concat(game.written.map(({ buffer }) => Buffer.from(buffer))).toString('base64')
    })
    expect(seen.size).toBe(3)
    return frames
  })
  expect(asStates.findIndex((frame, tick) => frame !== asTree[tick])).toBe(-1)
})
