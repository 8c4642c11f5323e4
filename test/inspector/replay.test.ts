import { addEntity, removeEntity } from 'bitecs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { nodeHost } from '../../src/cli/host.js'
import { autoFrame, step } from '../../src/demo/scaffold/scene.js'
import { SCENES } from '../../src/demo/scenes/index.js'
import * as p from '../../src/index.js'
import { loadTimeline, writeTimeline } from '../../src/inspector/index.js'
import { activityOf } from '../../src/inspector/model/format.js'
import { TimelineRecorder } from '../../src/inspector/model/recorder.js'
import { InspectorSession } from '../../src/inspector/model/session.js'
import { anyInput, createGame } from '../checkpoints/game.js'
import { backend, setup } from '../support/harness.js'

function inspect(behavior, replay, options = {}) {
  const loop = { isPaused: false }
  const recorder = new TimelineRecorder(behavior, options)
  const session = new InspectorSession(recorder, {
    replay,
    pause: () => Object.assign(loop, { isPaused: true }),
    resume: () => Object.assign(loop, { isPaused: false }),
    isPaused: () => loop.isPaused,
  })
  const { replayer } = session
  const finish = (milliseconds = 1000) => {
    while (replayer.job) replayer.advance(milliseconds)
  }
  return { session, recorder, replayer, loop, finish }
}

const near = p.condition('Near', { params: { range: p.param.number() }, check: (bb, { range }) => bb.gap[0] < range })
const [chase, patrol] = ['Chase', 'Patrol'].map((name) =>
  p.action(name, (bb) => {
    bb.steps += bb.random()
    return p.Status.Running
  }),
)
const guardWith = (range) =>
  p.defineTree('guard', p.reactiveSelector(p.reactiveSequence(near({ range }), chase()), patrol()))
const guard = guardWith(10)

/** Each frame's input is how far off the player is. */
function lab(replay = {}, options = {}) {
  const gap = [100]
  const game = setup({ steps: p.key.f64(), gap: p.key.object('transient') })
  const [agent, other] = [0, 1].map(() => game.spawn(guard, { gap }))
  const onStep = replay.onStep ?? (() => {})
  const { onStep: _, ...rest } = replay
  const step = (distance, isReplay) => {
    gap[0] = distance
    onStep(isReplay)
    game.behavior.tick(0.1)
  }
  const inspected = inspect(game.behavior, { update: step, columns: { gap }, seconds: 6, ...rest }, options)
  const play = (distance, frames) => {
    for (let i = 0; i < frames; i++) inspected.replayer.play(distance)
  }
  const doing = ({ tree, active } = inspected.session.frameState) => activityOf(tree.nodes, active)
  const ticks = () => inspected.session.track.frames.map(({ tick }) => tick)
  return { ...game, ...inspected, agent, other, play, doing, ticks }
}

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i)

describe('the past of an agent that is selected', () => {
  test('is filled in, with its path and last abort, and the present stays as it was', () => {
    const { behavior, session, agent, play, finish, doing, ticks } = lab()
    play(100, 200)
    play(5, 10)
    const before = p.takeSnapshot(behavior)
    session.select(agent)
    finish(0)
    expect(p.takeSnapshot(behavior)).toEqual(before)
    expect([doing(), session.frameState.lastAbort]).toEqual(['Chase', 'Patrol aborted: Near(10) became true'])
    play(5, 2)
    expect(ticks()).toEqual(range(121, 212))
    const branches = session.track.frames.flatMap(({ tick, events }) =>
      events.some(({ kind }) => kind === 'branch') ? tick : [],
    )
    expect(branches).toEqual([121, 201])
    expect(loadTimeline(writeTimeline(session.timeline)).tracks[0].frames).toHaveLength(92)
  })

  test('is traced while the game plays on, and neither the counts nor onError hear of it', () => {
    const errors = []
    const { behavior, spawn } = setup({}, { onError: (error) => errors.push(error) })
    const agent = spawn(p.sequence(p.wait({ seconds: 3 }), p.wait({ seconds: 99 })))
    spawn(p.effect('Fail', expect.unreachable)())
    const { session, replayer, recorder } = inspect(behavior, { update: () => behavior.tick(0.1) })
    for (let i = 0; i < 50; i++) replayer.play()
    session.setProfiling(true)
    replayer.play()
    session.select(agent)
    const counts = () => recorder.countsOf(behavior.treeOf(agent))
    const before = counts()
    let played = 51
    for (; replayer.job; played++) {
      replayer.advance(0)
      expect(counts()).toEqual(before)
      replayer.play()
    }
    expect([played, errors.length, session.track.frames.map(({ tick }) => tick)]).toEqual([102, 102, range(1, 102)])
  })

  test('goes across an edit, which no input explains', () => {
    const { behavior, session, replayer, agent, play, finish, doing, ticks } = lab()
    play(15, 20)
    behavior.replace(guard, guardWith(20))
    play(15, 20)
    session.select(agent)
    finish(0)
    expect([replayer.fault, ticks()]).toEqual([undefined, range(1, 40)])
    expect([19, 20].map((at) => doing(session.track.frames[at]))).toEqual(['Patrol', 'Chase'])
  })

  test('is left out, with the reason, if the replay differs or throws', () => {
    for (const [mischief, reason] of [
      [({ behavior, other }) => behavior.set(other, 'steps', 0), 'did not repeat the game'],
      [expect.unreachable, 'could not be replayed'],
    ]) {
      const game = lab({ onStep: (isReplay) => isReplay && mischief(game) })
      game.play(100, 30)
      const before = p.takeSnapshot(game.behavior)
      game.session.select(game.agent)
      game.finish()
      expect([game.replayer.fault, game.ticks()]).toEqual([expect.stringContaining(reason), []])
      expect(p.takeSnapshot(game.behavior)).toEqual(before)
      game.play(100, 1)
      expect(game.ticks()).toEqual([31])
    }
  })

  test('is not kept where a replay would harm the present', () => {
    const { world, replayer, spawn, play } = lab()
    play(100, 5)
    const particle = addEntity(world)
    play(100, 1)
    expect([replayer.canRewindTo(3), replayer.history.limit]).toEqual([
      false,
      expect.stringContaining('added or removed a bitecs entity'),
    ])
    play(100, 70)
    expect(replayer.canRewindTo(70)).toBe(true)
    removeEntity(world, particle)
    spawn(p.asyncAction('Fetch', () => new Promise(() => {}))())
    play(100, 70)
    expect([replayer.canRewindTo(140), replayer.history.limit]).toEqual([
      false,
      expect.stringContaining('async action'),
    ])
  })

  test('is not kept across a despawn whose id is reused, or an async action that lasts less than a frame', () => {
    const brief = p.defineTree('brief', p.asyncAction('Fetch', () => new Promise(() => {}))())
    for (const [during, reason] of [
      [({ world, other }) => [removeEntity(world, other), addEntity(world)], 'onRewind'],
      [
        ({ behavior, other }) => [
          behavior.attach(other, brief),
          behavior.defer(() => behavior.defer(() => behavior.detach(other))),
        ],
        'async',
      ],
    ]) {
      const game = lab({ onStep: () => game.recorder.tick === 5 && during(game) })
      game.play(100, 10)
      expect([game.replayer.canRewindTo(3), game.replayer.history.limit]).toEqual([
        false,
        expect.stringContaining(reason),
      ])
    }
  })

  test('leaves alone what the game has not named: columns on the blackboard, and objects that keys hold or held', () => {
    const [health, player, seen] = [new Uint8Array(4), { coins: 0 }, new Set()]
    const codec = { save: (set) => [...set], load: (data) => new Set(data) }
    const { behavior, spawn } = setup({ health, target: p.key.object(), seen: p.key.object(codec) })
    const look = p.effect('Look', (bb) => {
      bb.seen.add(++bb.health)
      bb.target = undefined
    })
    const agent = spawn(look(), { target: player, seen })
    const { session, replayer, finish } = inspect(behavior, { update: () => behavior.tick(1) })
    for (let i = 0; i < 5; i++) replayer.play()
    player.coins = 7
    session.select(agent)
    finish(0)
    expect([replayer.fault, health[agent], player.coins, behavior.get(agent, 'seen') === seen, seen.size]).toEqual([
      undefined,
      5,
      7,
      true,
      5,
    ])
  })

  test('counts plain data toward its memory', () => {
    const { replayer, play } = lab({
      megabytes: 5,
      columns: { world: { units: Array.from({ length: 30_000 }, () => ({ x: 1 })) } },
    })
    play(100, 1)
    expect(replayer.history.limit).toContain('too large')
  })

  test('takes no more memory than it may, and says so', () => {
    const columns = [new Uint8Array(2 ** 20)]
    const [roomy, tight, none] = [100, 5.5, 3].map((megabytes) => lab({ megabytes, columns }))
    for (const { play } of [roomy, tight, none]) play(100, 2500)
    expect([roomy, tight, none].map(({ replayer }) => replayer.history.segments.length)).toEqual([31, 3, 0])
    expect([
      roomy.replayer.canRewindTo(701),
      tight.replayer.canRewindTo(2200),
      tight.replayer.canRewindTo(701),
    ]).toEqual([true, true, false])
    expect(tight.replayer.history.limit).toContain('no more past within 5.5 MB')
    expect(none.replayer.history.limit).toContain('too large to keep its past: that needs 5 MB, and the limit is 3 MB')
  })
})

describe('a rewind from the timeline', () => {
  test('goes to that tick, and the same input follows', () => {
    const { behavior, session, replayer, loop, agent, play, doing, ticks } = lab()
    session.select(agent)
    play(100, 70)
    const then = p.hashState(behavior)
    play(5, 70)
    const end = p.hashState(behavior)
    session.scrub(70)
    session.rewind()
    expect([p.hashState(behavior), loop.isPaused, session.isLive, session.frameState.lastAbort]).toEqual([
      then,
      true,
      true,
      null,
    ])
    expect([ticks(), replayer.future.length]).toEqual([range(1, 70), 70])
    play(999, 70)
    expect([p.hashState(behavior), ticks(), doing()]).toEqual([end, range(1, 140), 'Chase'])
    play(999, 1)
    expect(doing()).toBe('Patrol')
  })

  test('keeps the latest edit, so that one moment can be tried again and again', () => {
    const { behavior, session, agent, play, doing } = lab()
    session.select(agent)
    play(100, 10)
    play(15, 10)
    session.scrub(5)
    const outcomes = [20, 12, 16].map((reach) => {
      behavior.replace(behavior.treeOf(agent), guardWith(reach))
      session.rewind()
      play(999, 15)
      return [session.frame.tick, doing()]
    })
    expect(outcomes).toEqual(['Chase', 'Patrol', 'Chase'].map((activity) => [20, activity]))
  })

  test('keeps an edit of a tree that has no agents now, and takes no swap of the game for an edit', () => {
    const [angry, edited] = [guardWith(50), guardWith(20)]
    const game = lab({ onStep: () => game.recorder.tick === 20 && game.behavior.replace(guard, angry) })
    const treeAfterRewind = () => {
      game.play(100, 30)
      game.session.scrub(10)
      game.session.rewind()
      return game.behavior.treeOf(game.agent)
    }
    game.session.select(game.agent)
    expect(treeAfterRewind()).toBe(guard)
    game.play(100, 15)
    game.behavior.replace(guard, edited)
    expect(treeAfterRewind()).toBe(edited)
  })

  test('is refused where it would land on another past', () => {
    const { behavior, session, replayer, agent, play } = lab()
    session.select(agent)
    play(100, 10)
    for (let i = 0; i < 10; i++) behavior.tick(0.1)
    play(100, 10)
    behavior.set(agent, 'steps', 0)
    play(100, 10)
    expect([10, 15, 20].map((tick) => replayer.canRewindTo(tick))).toEqual([true, false, true])
    const before = p.hashState(behavior)
    session.scrub(35)
    expect(() => session.rewind()).toThrow('did not repeat the game')
    expect([p.hashState(behavior), session.recorder.tick]).toEqual([before, 40])
  })

  test('brings back an agent that has gone since, and records it again', () => {
    const game = lab({ onStep: () => game.behavior.time > 1.95 && game.behavior.detach(game.agent) })
    game.session.select(game.agent)
    game.play(100, 30)
    expect(game.session.entity).toBeUndefined()
    game.session.scrub(10)
    game.session.rewind()
    game.play(100, 2)
    expect([game.session.entity, game.ticks()]).toEqual([game.agent, range(1, 12)])
  })
})

test('closing keeps the agent and its recording, and opening fills in what was missed', () => {
  const { session, recorder, other, play, finish, ticks } = lab()
  session.select(other)
  play(100, 10)
  session.close()
  play(5, 20)
  expect([session.entity, recorder.runtime.scheduler.tracer]).toEqual([undefined, undefined])
  expect(session.reopen()).toBe(true)
  play(5, 1)
  expect([session.entity, ticks()]).toEqual([other, [...range(1, 10), 31]])
  finish()
  expect([ticks(), session.frameState.lastAbort]).toEqual([range(1, 31), expect.stringContaining('Patrol aborted')])
})

test('a breakpoint stops a game that is played on from elsewhere while the timeline is scrubbed', () => {
  const { session, loop, agent, play } = lab()
  session.select(agent)
  play(100, 10)
  session.breakpoints.toggle(session.frameState.tree, 3)
  session.scrub(4)
  loop.isPaused = false
  play(100, 1)
  expect(session.cursor).toBeUndefined()
  play(5, 1)
  expect([loop.isPaused, session.hit]).toEqual([true, { node: 3, tick: 12 }])
})

test('Step moves through a file, which outlasts closing the panel', () => {
  const { behavior, session, agent, play } = lab()
  session.select(agent)
  play(100, 3)
  session.showFile('a.json', loadTimeline(writeTimeline(session.timeline)))
  const shown = [0, 1, 2, 3].map(() => {
    session.step()
    session.close()
    session.reopen()
    return session.frame.tick
  })
  expect([shown, session.file.name, behavior.time]).toEqual([[1, 2, 3, 1], 'a.json', expect.closeTo(0.3)])
})

/** What a frame says, less what depends on when watching began. */
const gist = ({ tick, time, tree, values, at, timers }) => ({ tick, time, name: tree.name, values, at, timers })

test('under churn, a replayed past is what watching all along would have recorded', () => {
  const inputs = fc.sample(anyInput, { seed: 3, numRuns: 100 })
  const [late, plain] = [createGame(backend), createGame(backend)]
  const { session, replayer, finish } = inspect(late.behavior, {
    update: late.step,
    columns: late.columns,
    onRewind: late.onRewind,
    seconds: 99,
  })
  const witness = new TimelineRecorder(plain.behavior, {})
  const agents = () => plain.living().filter((entity) => plain.behavior.treeOf(entity))
  for (const input of inputs) {
    for (const agent of agents()) witness.watch(agent)
    replayer.play(input)
    plain.step(input)
  }
  const compared = agents()
    .filter((agent) => witness.isWatched(agent))
    .slice(0, 5)
  const drawn = late.queries.shapes()
  for (const agent of compared) {
    session.select(agent)
    finish(3)
    expect(session.track.frames.map(gist)).toEqual(witness.bufferOf(agent).frames.map(gist))
    expect(session.track.frames.map(({ active }) => active)).toEqual(
      witness.bufferOf(agent).frames.map(({ active }) => active),
    )
  }
  expect([drawn.length > 0, late.queries.shapes()]).toEqual([true, drawn])
  expect([compared.length, replayer.fault, late.describe()]).toEqual([5, undefined, plain.describe()])
})

// Like the other tests of the demo's games, on one back end.
test.runIf(backend === 'compiled').each(SCENES.map((scene) => [scene.name, scene]))(
  'the scene %s replays exactly, and goes on as if it had not',
  (_, scene) => {
    const create = () =>
      scene.create({ agents: Math.min(40, scene.defaultAgents), seed: 2, backend }, { ...nodeHost, print() {} })
    const [simulation, plain] = [create(), create()]
    const { session, replayer } = inspect(simulation.behavior, {
      update: (frame) => step(simulation, frame),
      columns: [simulation.shownColumns],
    })
    const shown = (one) =>
      JSON.stringify([
        p.hashState(one.behavior),
        one.agents,
        one.shownColumns,
        Object.values(one).filter(ArrayBuffer.isView),
      ])
    const play = () => {
      replayer.play(autoFrame(simulation, 1 / 30))
      step(plain, autoFrame(plain, 1 / 30))
    }
    for (let tick = 0; tick < 330; tick++) play()
    session.select(simulation.agents[0])
    while (replayer.job) {
      replayer.advance(10)
      expect(shown(simulation)).toBe(shown(plain))
      play()
    }
    expect([replayer.fault, session.track.frames.length > 0]).toEqual([undefined, true])
    const later = session.recorder.tick - 100
    session.scrub(later)
    session.rewind()
    while (replayer.future.length > 0) replayer.play()
    expect(shown(simulation)).toBe(shown(plain))
  },
)
