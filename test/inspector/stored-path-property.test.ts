// Two copies of one game. One is traced from the start; the other is only looked at now and then.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { autoFrame, step } from '../../src/demo/scaffold/scene.js'
import { SCENES } from '../../src/demo/scenes/index.js'
import { act, check, expr } from '../../src/expr/index.js'
import { loadTree, State } from '../../src/formats/index.js'
import * as p from '../../src/index.js'
import { findRuntime } from '../../src/runtime/runtime.js'
import { isState, isTask } from '../../src/runtime/trace/state-roles.js'
import { Tracer } from '../../src/runtime/trace/tracer.js'
import { createSimd } from '../../src/simd/index.js'
import { randomMdsl } from '../formats/random-mdsl.js'
import { buildStates, LEAF_PARAMS, randomStates } from '../state-tree/random-states.js'
import { backend, STATUS_OF, setup } from '../support/harness.js'
import { runsOf, seedOf } from '../support/property.js'
import { randomTree } from '../support/random-trees.js'

const RUNS = runsOf(7)
const { Running, Success } = p.Status

/** Compares what the stored state tells with the trace. True if it tells everything. */
function expectAgreement(stored, traced): boolean {
  const { nodes, maybeRunning = [] } = stored
  const [certain, running] = [stored, traced].map(({ results, active }) => (results[0] === 'running' ? active : []))
  const labels = (ids) => ids.map((id) => `${id} ${nodes[id].label}`)
  // A task that stores nothing counts as running once its state is active, which may be a turn before its first tick.
  const isAboutToStart = (id) =>
    id > 0 &&
    (isTask(nodes, id)
      ? !nodes[nodes[id].parent].children.some((task) => isTask(nodes, task) && running.includes(task))
      : !isState(nodes[id].node) && !running.includes(nodes[id].parent) && isAboutToStart(nodes[id].parent))
  expect(labels(certain.filter((id) => !running.includes(id) && !isAboutToStart(id))), 'wrongly certain').toEqual([])
  expect(labels(running.filter((id) => !certain.includes(id) && !maybeRunning.includes(id))), 'missed').toEqual([])
  for (const [id, result] of stored.results.entries()) {
    if (result && result !== 'running') expect(result, nodes[id].label).toBe(traced.results[id])
  }
  return maybeRunning.length === 0 && certain.length === running.length
}

/** Calls `tick` many times, and counts how often all of a running agent's leaves were told. */
async function compare([traced, plain], agents, ticks, tick, period = 2) {
  const [always, seldom] = [traced, plain].map((behavior) => new Tracer(findRuntime(behavior)))
  const tally = { running: 0, exact: 0, aborts: 0 }
  const aborts = [new Map(), new Map()]
  for (const [i, tracer] of [always, seldom].entries()) {
    const interruptionsOf = (agent) =>
      tracer.traceOf(agent)?.events.flatMap(({ type, node, isCleanup }) => (type === 'abort' && !isCleanup ? node : []))
    tracer.onTick = () => agents.map((agent) => aborts[i].set(agent, interruptionsOf(agent)))
  }
  for (const agent of agents) always.watch(agent)
  for (let i = 0; i < ticks; i++) {
    const looked = agents.filter((agent) => (agent + i) % period === 0 && always.watches(agent))
    const hash = looked.length > 0 && p.hashState(plain)
    const exact = looked.filter((agent) => {
      seldom.watch(agent)
      const isExact = expectAgreement(seldom.traceOf(agent), always.traceOf(agent))
      if (plain.statusOf(agent) !== Running) return false
      tally.running++
      const { nodes, maybeRunning = [] } = seldom.traceOf(agent)
      if (maybeRunning.every((id) => nodes[id].children.length > 0)) tally.exact++
      return isExact
    })
    if (hash) expect([p.hashState(plain), p.hashState(traced)]).toEqual([hash, hash])
    await tick()
    for (const agent of exact) {
      expect(aborts[1].get(agent), 'aborts on the first watched tick').toEqual(aborts[0].get(agent))
      tally.aborts += aborts[0].get(agent)?.length ?? 0
    }
    for (const agent of looked) seldom.unwatch(agent)
  }
  return tally
}

function play(tree, seed, plainBackend = backend) {
  const random = p.createRandom(seed)
  const pick = (...options) => options[Math.floor(random() * options.length)]
  const keys = () => ({ flag: p.key.boolean(), level: p.key.f32(), trail: p.key.u16() })
  const games = [backend, plainBackend].map((backend) => setup(keys(), { backend, seed }))
  const behaviors = games.map(({ behavior }) => behavior)
  const on = (name, ...args) => behaviors.map((behavior) => behavior[name](...args))
  const agents = [0, 1, 2, 3, 4].map((i) => games.map(({ spawn }) => spawn(tree, { level: i % 4, trail: i }))[0])
  const EVENTS = [
    (agent) => on('set', agent, 'level', pick(0, 1, 2, 3)),
    (agent) => on('set', agent, 'flag', random() < 0.5),
    (agent) => on('send', agent, pick('ping', 'pong')),
    (agent) => on(pick('pause', 'resume', 'resume', 'resume'), agent),
    (agent) => on('setInterval', agent, pick(0, 0, 0.2, 0.5)),
  ]
  return compare(behaviors, agents, 24, async () => {
    for (let i = 0; i < 3; i++) pick(...EVENTS)(pick(...agents))
    on('tick', pick(0.125, 0.125, 0.5))
  })
}

const next = (bb, { id, script }) => {
  bb.trail = (bb.trail * 31 + id + 1) % 1009
  return script[bb.trail % script.length]
}
const acting = { params: LEAF_PARAMS, tick: (bb, params) => STATUS_OF[next(bb, params)] }
const IN_CODE = {
  Act: p.action('Act', { ...acting, enter() {} }),
  Bare: p.action('Bare', acting),
  Ask: p.condition('Ask', { params: LEAF_PARAMS, check: (bb, params) => next(bb, params) === 'S' }),
  Flag: p.condition('Flag', { watches: ['flag'], check: (bb) => bb.flag }),
  Effect: p.effect('Effect', { params: LEAF_PARAMS, run: next }),
  Job: p.asyncAction('Job', {
    params: LEAF_PARAMS,
    run: (bb, _, params) => new Promise((resolve) => next(bb, params) !== 'R' && resolve()),
  }),
  Wrap: p.wrapper('Wrap', { params: LEAF_PARAMS, enter() {} }),
  Score: p.scorer('Score', { params: LEAF_PARAMS, score: (bb, params) => Number(next(bb, params)) }),
  Some: p.composite('Some', (bb, children) => {
    for (let i = 0; i < children.count; i++) if (bb.random() < 0.7) children.tick(i)
    return bb.random() < 0.8 ? Running : Success
  }),
  Patient: p.decorator('Patient', { sleeps: true, tick: (_, child) => (child.tick() === Success ? Success : Running) }),
}

const pickFrom = ({ id, script }, show) =>
  [...script].reduceRight(
    (rest, letter, i) => `(trail + ${id}) % ${script.length} == ${i} ? ${show(letter)} : ${rest}`,
    show(script[0]),
  )
const visit = ({ id }) => `trail = (trail * 31 + ${id + 1}) % 1009`
const STATUSES = { S: 'Success', F: 'Failure', R: 'Running' }
const actIn = (params) => act([visit(params), `return ${pickFrom(params, (letter) => STATUSES[letter])}`])
const AS_EXPRESSIONS = {
  Act: actIn,
  Bare: actIn,
  Job: actIn,
  Effect: (params) => act(visit(params)),
  Ask: (params) => check(`time < 0 || (${pickFrom(params, (letter) => letter === 'S')})`),
  Wrap: (params, child) => p.service({ interval: 0.2 }, act(visit(params)), child),
  Score: (params, child) => p.scored({ score: expr(pickFrom(params, String)) }, child),
}

const rewrite = (spec, change) => {
  const changed = change(spec) ?? spec
  return { ...changed, children: changed.children.map((child) => rewrite(child, change)) }
}
const withoutGauge = ({ type, params, children: [source] }) =>
  source?.type === 'Gauge' ? { type, params: { ...params, value: 0.5 }, children: [] } : undefined
const observes = (spec) => /lowerPriority|both/.test(JSON.stringify(spec))
/** Brings in the game's own composites, decorators and event-driven conditions. */
function withOwnNodes(spec) {
  const { type, params, children } = spec
  if (type === 'parallel' && params.fail === 2) return { type: 'Some', params: {}, children }
  if (type === 'forceFailure' && !observes(spec)) return { type: 'Patient', params: {}, children }
  return type === 'isSet' && params.key === 'flag' ? { type: 'Flag', params: {}, children } : withoutGauge(spec)
}

async function totalOver(arbitrary, run) {
  const total = { running: 0, exact: 0, aborts: 0 }
  const property = fc.asyncProperty(arbitrary, fc.nat(), async (spec, seed) => {
    for (const [name, count] of Object.entries(await run(spec, seed))) total[name] += count
  })
  await fc.assert(property, { seed: seedOf(21), numRuns: RUNS, endOnFailure: true })
  return total
}

test.each([
  ['trees', randomTree],
  ['state trees', randomStates],
])('the stored path agrees with tracing on random %s', async (_, specs) => {
  const { running, exact } = await totalOver(specs, (spec, seed) =>
    play(p.defineTree('random', buildStates(rewrite(spec, withOwnNodes), IN_CODE)), seed),
  )
  expect(exact).toBeGreaterThan(0.7 * running)
})

test('it agrees when the unwatched agents run on SIMD', async () => {
  const { running, exact } = await totalOver(fc.oneof(randomTree, randomStates), async (spec, seed) => {
    const tree = p.defineTree('random', buildStates(rewrite(spec, withoutGauge), AS_EXPRESSIONS))
    const simd = createSimd({ megabytes: 4, always: true })
    const probe = setup({ flag: p.key.boolean(), level: p.key.f32(), trail: p.key.u16() }, { backend: simd })
    probe.spawn(tree)
    expect(simd.reasonFor(probe.behavior, tree)).toBeUndefined()
    return play(tree, seed, simd)
  })
  expect(exact).toBeGreaterThan(0.5 * running)
})

test('it agrees on random MDSL', async () => {
  const { running, exact } = await totalOver(randomMdsl, (mdsl, seed) => {
    const tree = loadTree(mdsl, { agent: 'self' })
    const games = [0, 1].map(() => {
      const random = p.createRandom(seed)
      const Act = () => [State.SUCCEEDED, State.FAILED, State.RUNNING, State.RUNNING][Math.floor(random() * 4)]
      const [Ask, Mostly, Rarely] = [0.5, 0.9, 0.1].map((share) => () => random() < share)
      const game = setup({ self: p.key.object('transient') }, { seed })
      const self = { Act, Ask, Mostly, Rarely, Step() {}, Entry() {}, Exit() {} }
      return { ...game, agent: game.spawn(tree, { self }) }
    })
    const behaviors = games.map(({ behavior }) => behavior)
    return compare(behaviors, [games[0].agent], 24, () => behaviors.map((behavior) => behavior.tick(0.125)), 1)
  })
  expect(exact).toBeGreaterThan(0.5 * running)
})

// Like the other tests of the demo's games, on one back end.
test
  .runIf(backend === 'compiled')
  .each(Object.values(SCENES).filter(({ name }) => ['town', 'fortress', 'arena'].includes(name)))(
  'it agrees in $name',
  async (scene) => {
    const games = [0, 1].map(() => scene.create({ agents: 12, seed: 3, variant: scene.variants?.[0], backend }))
    const tick = () => games.map((game) => step(game, autoFrame(game, 1 / 10)))
    const behaviors = games.map(({ behavior }) => behavior)
    const { running, exact } = await compare(behaviors, [...games[0].agents], 150, tick, 4)
    expect(exact).toBeGreaterThan(0.7 * running)
  },
)
