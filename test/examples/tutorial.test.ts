// Types in docs/tutorial.md step by step, and plays each step without a browser.
import type { SpawnSyncReturns } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { beforeAll, describe, expect, test, vi } from 'vitest'
import { linkedProject } from '../support/linked-project.js'
import { readPage } from '../support/markdown.js'
import { tutorialSteps } from '../support/tutorial.js'

const steps = tutorialSteps()
let project: string
let compilation: SpawnSyncReturns<string>

beforeAll(() => {
  const { folder, compile, remove } = linkedProject()
  project = folder
  for (const { title, files } of steps) {
    mkdirSync(join(folder, title))
    for (const [name, code] of Object.entries(files)) writeFileSync(join(folder, title, name), code)
  }
  compilation = compile({ types: [], verbatimModuleSyntax: true, skipLibCheck: true, noUnusedLocals: true })
  return remove
}, 60_000)

/** A new game, from a copy of the step's files, since its state is in its modules. */
function start(title: string) {
  const folder = mkdtempSync(join(project, 'run-'))
  cpSync(join(project, title), folder, { recursive: true })
  const load = createRequire(join(folder, 'main.js'))
  const [game, ai] = [load('./game.js'), load('./guard.js')]
  const guard = () => game.placeOf(game.guard)
  const gapTo = ({ x, y }) => Math.hypot(guard().x - x, guard().y - y)
  return {
    game,
    ai,
    load,
    guard,
    gapTo,
    gapToPlayer: () => gapTo(game.placeOf(game.player)),
    get: (key: string) => ai.behavior.get(game.guard, key),
    putPlayer(x: number, y: number) {
      game.position.x[game.player] = x
      game.position.y[game.player] = y
    },
    /** Gives the guard's place on each frame, none of which may be in a wall. */
    run(seconds: number) {
      const trail = Array.from({ length: Math.round(seconds * 60) }, () => {
        ai.tick(1 / 60)
        return guard()
      })
      expect(trail.filter(({ x, y }) => game.walls.isBlocked(Math.floor(x / 40), Math.floor(y / 40)))).toEqual([])
      return trail
    },
  }
}
type Play = ReturnType<typeof start>

/** What each step says that the guard does. */
const CLAIMS: Record<string, (play: Play) => void> = {
  Patrol({ run, game, ai }) {
    const trail = run(26)
    const atEnd = trail.findIndex(({ x, y }) => Math.hypot(x - 540, y - 280) < 15)
    expect(atEnd).toBeGreaterThan(0)
    expect(new Set(trail.slice(atEnd + 15, atEnd + 55).map(({ y }) => y)).size).toBe(1)
    expect(trail.slice(atEnd).some(({ x, y }) => Math.hypot(x - 80, y - 80) < 15)).toBe(true)
    expect(ai.shapes().map(({ kind }) => kind)).toContain('line')

    game.movePlayer(100, 0)
    expect(game.placeOf(game.player)).toEqual({ x: 388, y: 220 })
  },

  See({ run, guard, gapTo, get, putPlayer, game }) {
    putPlayer(300, 180) // in the cone, but behind the wall
    run(3)
    expect(get('intruder')).toBe(null)
    putPlayer(330, 55)
    run(1)
    const stop = guard()
    run(1)
    expect(guard()).toEqual(stop)
    const { x, y } = game.facing
    expect(Math.atan2(y[game.guard], x[game.guard])).toBeCloseTo(Math.atan2(55 - stop.y, 330 - stop.x), 1)

    putPlayer(340, 220)
    run(2.8)
    expect([get('intruder'), guard()]).toEqual([game.player, stop])
    run(3)
    expect(get('intruder')).toBe(null)
    expect(gapTo(stop)).toBeGreaterThan(50)
  },

  'Chase round walls'({ run, putPlayer, gapToPlayer }) {
    run(3)
    putPlayer(330, 80)
    run(0.2)
    putPlayer(330, 180)
    expect(run(4).some(({ x }) => x < 200)).toBe(true)
    expect(gapToPlayer()).toBeCloseTo(30, 0)
  },

  Hear({ run, ai, get, putPlayer, gapTo }) {
    ai.whistle() // from 295 pixels
    run(3)
    expect(get('heard')).toBe(false)
    ai.whistle()
    putPlayer(580, 60)
    run(5.8)
    expect(gapTo({ x: 340, y: 220 })).toBeLessThan(15)
    expect(get('intruder')).toBe(null)
    run(3)
    expect(gapTo({ x: 340, y: 220 })).toBeGreaterThan(50)
  },

  Flee({ run, ai, get, guard, gapToPlayer }) {
    run(2)
    ai.hit()
    run(2.5)
    expect(gapToPlayer()).toBeLessThan(50)
    ai.hit()
    run(3.5)
    expect(gapToPlayer()).toBeGreaterThan(250)
    const refuge = guard()
    run(1.5)
    expect(get('health')).toBeGreaterThan(50)
    expect(guard()).toEqual(refuge)
    run(6)
    expect(get('health')).toBe(100)
    expect(guard()).not.toEqual(refuge)
  },

  // The recorder is what the panel shows.
  Inspect({ run, ai, game, load }) {
    const recorder = load('picket-ai/inspector').createRecorder(ai.behavior)
    recorder.watch(game.guard)
    for (const _ of [1, 2]) {
      ai.hit()
      run(0.5)
    }
    const { lastAbort } = recorder.timeline.tracks[0].frames.at(-1)
    expect(lastAbort).toMatch(/^moveTo.* aborted: .*health < 50/)
    expect(readPage('docs/tutorial.md').blocks.map(({ code }) => code.trim())).toContain(lastAbort)
  },

  // The editor writes the tree as JSON, loads the changed text, and replaces the tree.
  'Edit live'({ run, ai, game, load, get, putPlayer }) {
    const { loadTree, writeTree } = load('picket-ai/formats')
    const tree = ai.behavior.treeOf(game.guard)
    const nodes = { ...load('picket-ai/navigation'), rest: load('picket-ai').action('Rest', () => 0) }
    ai.hit()
    ai.behavior.replace(tree, loadTree(writeTree(tree).replace('"speed": 120', '"speed": 200'), { nodes }))
    putPlayer(560, 80)
    const trail = run(1)
    expect((trail[59].x - trail[29].x) * 2).toBeCloseTo(200, 0)
    expect(get('health')).toBe(70)
  },
}

test('every step compiles, its browser code included', () => {
  expect(steps.map(({ title }) => title)).toEqual(Object.keys(CLAIMS))
  expect(compilation.stdout + compilation.stderr).toBe('')
  expect(compilation.status).toBe(0)
})

function check(claim: string, step: string) {
  const complaints = [vi.spyOn(console, 'warn'), vi.spyOn(console, 'error')]
  CLAIMS[claim](start(step))
  for (const spy of complaints) expect(spy).not.toHaveBeenCalled()
}

describe('the guard does what the page says', () => {
  test.each(Object.keys(CLAIMS))('at the step %s', (title) => check(title, title))

  // The chase replaces what See does.
  test.each(['Patrol', 'Chase round walls', 'Hear', 'Flee'])('and still does %s at the end', (title) =>
    check(title, steps.at(-1).title),
  )
})
