// Prints the bytes that a settled tick allocates, for each variant of the game named on the command line.
import { action, createBehaviorEngine, defineTree, Status } from 'picket-ai'
import { createLod } from 'picket-ai/lod'
import { DT } from '../../bench/.build/harness/case.js'
import { Match } from '../../bench/.build/harness/match.js'
import { bytesAllocatedBy, quantile } from '../../bench/.build/harness/meters.js'
import { warmUp } from '../../bench/.build/harness/warm-up.js'
import { nodeHeap } from '../../bench/.build/node/heap.js'

const [name, agentCount, allowedMean] = process.argv.slice(2)
const AGENTS = Number(agentCount)
const WINDOW = 64
/** Code that runs once a tick boxes numbers until V8 optimises it, which takes about 1,200 ticks. */
const [LEAST_TICKS, MOST_TICKS] = [300, 5000]

/** Agents in a row, along which a viewer walks. Each calls `onTurn`. */
function walk(onTurn) {
  const agents = Array.from({ length: AGENTS }, (_, entity) => entity)
  const position = { x: Float32Array.from(agents), y: new Float32Array(AGENTS) }
  function start() {
    const behavior = createBehaviorEngine({ blackboard: {} })
    const lod = createLod(behavior, { position, levels: [{ within: 300, interval: 0 }, { interval: 0.1 }] })
    const idle = action('Idle', (bb) => {
      onTurn(bb.entity)
      return Status.Running
    })
    const tree = defineTree('idle', idle())
    let ticks = 0
    return {
      attach(entity) {
        behavior.attach(entity, tree)
        lod.add(entity)
      },
      sense: () => lod.setViewers([{ x: ticks++ % 200, y: 0 }]),
      tick() {
        lod.tick(DT)
        behavior.tick(DT)
      },
    }
  }
  return { settlingTicks: 0, createGame: () => ({ agents, advance() {} }), subjects: [{ name: 'picket', start }] }
}

const kept = [null]
/** V8 does not allocate what nothing keeps. */
function keep(value) {
  kept[0] = value
}

const FILES = {
  states: 'state-tree/case',
  chase: 'navigation/chase',
  crossings: 'crowds/case',
  'set-off': 'paths/set-off',
}

/** Only this one, since loading all the cases and their peers takes longer than most counts. */
async function loadCase() {
  const module = await import(`../../bench/.build/${FILES[name] ?? `${name}/case`}.js`)
  return Object.values(module).find((one) => one.name === name && one.subjects)
}

let turns = 0
const OWN_GAMES = {
  lod: () => walk(() => {}),
  async checkpoints() {
    const bench = await loadCase()
    return { ...bench, subjects: bench.subjects.filter(({ variant }) => !variant.startsWith('tick')) }
  },
  'one object a tick': () => walk((entity) => entity === 0 && keep({ entity })),
  'a rare burst': () => walk((entity) => entity === 0 && turns++ % 30 === 0 && keep(Array(2000))),
}

function count(bench, subject) {
  const game = (subject.createGame ?? bench.createGame)(AGENTS)
  const brain = subject.start(game)
  for (const entity of game.agents) brain.attach(entity)
  const match = new Match(game, brain)
  match.play(Math.max(LEAST_TICKS, bench.settlingTicks))
  for (let ticks = 0; ; ticks += 4 * WINDOW) {
    const bytes = Array.from({ length: WINDOW }, () => match.measure((tick) => bytesAllocatedBy(nodeHeap, tick)))
    const [median, mean] = [quantile(bytes, 0.5), bytes.reduce((sum, one) => sum + one) / WINDOW]
    if ((median === 0 && mean < Number(allowedMean)) || ticks >= MOST_TICKS) {
      return { variant: subject.variant, median, mean }
    }
    match.play(3 * WINDOW)
  }
}

const bench = await (OWN_GAMES[name] ?? loadCase)()
warmUp('compiled')
const subjects = bench.subjects.filter((subject) =>
  ['picket', 'picket-expressions', 'picket-simd', 'picket-simd-copied'].includes(subject.name),
)
console.log(JSON.stringify(subjects.map((subject) => count(bench, subject))))
