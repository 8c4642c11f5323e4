import fc from 'fast-check'
import { BehaviourTree, convertMDSLToJSON, State as TheirState } from 'mistreevous'
import { expect, test } from 'vitest'
import { loadTree, State, writeTree } from '../../src/formats/index.js'
import { createRandom, effect, key } from '../../src/index.js'
import { setup } from '../support/harness.js'
import { seeded } from '../support/property.js'
import { randomMdsl } from './random-mdsl.js'

const TICKS = 24
const LETTERS = { [TheirState.SUCCEEDED]: 'S', [TheirState.FAILED]: 'F', [TheirState.RUNNING]: 'R' }
const GUARD = /(while|until) [[(] (Mostly|Rarely)(?:"(?:\\.|[^"\\])*"|[^"\])])*[\])]( then \w+)?/gi
const dtAt = (tick) => [0.125, 0.0625, 0.25][tick % 3]

/** Answers from one random stream, so a single call too many or too few changes all that follows. */
class Robot {
  log = []
  mood = 0
  open = new Map()

  constructor(seed) {
    this.random = createRandom(seed)
  }

  note(...parts) {
    this.log.push(JSON.stringify(parts))
    this.mood++
    return this.random()
  }

  Act(...args) {
    return [State.SUCCEEDED, State.FAILED, State.RUNNING, undefined][Math.floor(this.note('Act', args) * 4)]
  }

  Ask(...args) {
    return this.note('Ask', args) < 0.5
  }

  Mostly(...args) {
    return this.note('Mostly', args) < 0.9
  }

  Rarely(...args) {
    return this.note('Rarely', args) < 0.1
  }

  Step(...args) {
    this.note('Step', args)
  }

  Entry(id) {
    this.open.set(id, (this.open.get(id) ?? 0) + 1)
    this.log.push(`entry ${id}`)
  }

  Exit({ succeeded, aborted }, id) {
    this.open.set(id, this.open.get(id) - 1)
    this.log.push(`${aborted ? 'abort' : 'exit'} ${id} ${succeeded}`)
  }
}

/** The numbers that the first agent of a system will draw. */
function streamOf(seed) {
  const { spawn, run } = setup({}, { seed })
  let drawn: number
  const agent = spawn(
    effect('Draw', (bb) => {
      drawn = bb.random()
    })(),
  )
  return () => run(agent) && drawn
}

function runTheirs(mdsl, seed) {
  const robot = new Robot(seed)
  let tick = 0
  const tree = new BehaviourTree(mdsl, robot, { random: streamOf(seed), getDeltaTime: () => dtAt(tick) })
  for (; tick < TICKS; tick++) {
    tree.step()
    robot.log.push(LETTERS[tree.getState()])
  }
  return robot.log
}

function runOurs(tree, seed) {
  const robot = new Robot(seed)
  const { spawn, run, behavior } = setup({ self: key.object('transient') }, { seed })
  const agent = spawn(tree, { self: robot })
  for (let tick = 0; tick < TICKS; tick++) robot.log.push(run(agent, 1, dtAt(tick)))
  const log = [...robot.log]
  behavior.detach(agent)
  expect([...robot.open].filter(([, count]) => count !== 0)).toEqual([])
  return log
}

/** mistreevous forgets the exits of a node that a guard stops in its first step. We make those, and no other extra call. */
function withoutExtraAborts(ours, theirs) {
  const kept = []
  for (const line of ours) if (!line.startsWith('abort') || line === theirs[kept.length]) kept.push(line)
  return kept
}

test('random trees make the same calls, with the same arguments and results, as in mistreevous', () => {
  const options = { agent: 'self' }
  const check = (mdsl, seed) => {
    const tree = loadTree(mdsl, options)
    const [ours, theirs] = [runOurs(tree, seed), runTheirs(mdsl, seed)]
    expect(withoutExtraAborts(ours, theirs)).toEqual(theirs)
    const unguarded = mdsl.replace(GUARD, '')
    expect(runOurs(loadTree(unguarded, options), seed)).toEqual(runTheirs(unguarded, seed))

    const written = writeTree(tree)
    expect(writeTree(loadTree(written, options))).toBe(written)
    expect(JSON.parse(writeTree(loadTree(convertMDSLToJSON(mdsl), options)))).toEqual(JSON.parse(written))
  }
  fc.assert(fc.property(randomMdsl, fc.nat(1000), check), seeded(4, 50))
})
