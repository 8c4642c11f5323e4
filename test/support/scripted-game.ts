// A game whose leaves follow scripts and make mischief, and an adapter that runs it on the real engine.

import { addEntity, removeEntity } from 'bitecs'
import { createRandom } from '../../src/core/random.js'
import {
  action,
  asyncAction,
  condition,
  defineTree,
  effect,
  hashState,
  key,
  param,
  restoreSnapshot,
  scorer,
  takeSnapshot,
  wrapper,
} from '../../src/index.js'
import { findRuntime } from '../../src/runtime/runtime.js'
import { Tracer } from '../../src/runtime/trace/tracer.js'
import { build, STATUS_OF, setup } from './harness.js'

const MOST_AGENTS = 12

export class ScriptedGame {
  log = []
  failures = []
  calls = new Map()
  spawned = 0
  exiting = 0

  constructor(seed, mischief) {
    this.random = createRandom(seed)
    this.mischief = mischief
  }

  pick(options) {
    return options[Math.floor(this.random() * options.length)]
  }

  living() {
    return Array.from({ length: this.spawned }, (_, name) => name).filter((name) => this.engine.has(name))
  }

  spawn() {
    if (this.spawned < MOST_AGENTS) this.engine.spawn(this.spawned++, this.pick([0, 1]))
  }

  /** Does something to an agent, between ticks or from inside a leaf. */
  meddle(name) {
    if (name === undefined) return
    const { engine } = this
    const setFlag = () => engine.set(name, 'flag', this.pick([true, false]))
    const setLevel = () => engine.set(name, 'level', this.pick([0, 1, 2, 3]))
    const send = () => engine.send(name, this.pick(['ping', 'pong']))
    const rare = [() => engine.despawn(name), () => engine.reset(name), () => this.spawn(), () => engine.pause(name)]
    // An agent that is being detached refuses a tree, which has a test of its own.
    if (this.exiting === 0) rare.push(() => engine.swap(name, this.pick([0, 1])))
    this.pick([setFlag, setFlag, setLevel, setLevel, send, () => engine.resume(name), this.pick(rare)])()
  }

  record(name, what, { params }) {
    this.log.push(`${name} ${what} ${params.id}`)
    const counter = `${name} ${what} ${params.id}`
    const call = this.calls.get(counter) ?? 0
    this.calls.set(counter, call + 1)
    if (this.random() < this.mischief)
      this.meddle(this.pick([name, this.pick(this.living()) ?? name].filter((one) => this.engine.has(one))))
    if (this.random() < this.mischief / 4) throw new Error('mischief')
    return params.script[call % params.script.length]
  }

  enter(name, node) {
    this.record(name, 'enter', node)
  }

  exit(name, node, _, cause, memory) {
    this.log.push(`${cause} after ${memory.ticks}`)
    this.exiting++
    try {
      this.record(name, 'exit', node)
    } finally {
      this.exiting--
    }
  }

  act(name, node, _, memory?) {
    if (memory) memory.ticks++
    return STATUS_OF[this.record(name, 'act', node)]
  }

  ask(name, node) {
    return this.record(name, 'ask', node) === 'S'
  }

  score(name, node) {
    return Number(this.record(name, 'score', node))
  }

  job(name, node) {
    const letter = this.record(name, 'job', node)
    return letter === 'R' ? undefined : STATUS_OF[letter]
  }

  cancel(name, { params }) {
    this.log.push(`${name} cancel ${params.id}`)
  }

  failed(name) {
    this.failures.push(name)
  }
}

export class RealEngine {
  entities = new Map()

  constructor(game, specs) {
    this.game = game
    const params = { id: param.number(), script: param.string() }
    const forward = (hook) => (bb, given, memory) => game[hook](bb.name, { params: given }, bb, memory)
    const hooks = {
      params,
      memory: { ticks: key.u16() },
      enter: forward('enter'),
      exit: (bb, cause, given, memory) => game.exit(bb.name, { params: given }, bb, cause, memory),
    }
    const run = (bb, signal, given) => {
      const [name, node] = [bb.name, { params: { ...given } }]
      signal.addEventListener('abort', () => game.cancel(name, node))
      const outcome = game.job(name, node)
      return new Promise((resolve) => outcome !== undefined && resolve(outcome))
    }
    const leaves = {
      Act: action('Act', { ...hooks, tick: forward('act') }),
      Bare: action('Bare', { params, tick: forward('act') }),
      Ask: condition('Ask', { params, check: forward('ask') }),
      Effect: effect('Effect', { params, run: forward('act') }),
      Job: asyncAction('Job', { params, run }),
      Wrap: wrapper('Wrap', hooks),
      Score: scorer('Score', { params, score: forward('score') }),
    }
    this.trees = specs.map((spec, index) =>
      defineTree(
        `tree ${index}`,
        build(spec, ({ type }) => leaves[type]),
      ),
    )
    this.openWorld()
  }

  openWorld() {
    this.level = new Float32Array(64)
    const blackboard = { name: key.u8(), flag: key.boolean(), level: this.level }
    Object.assign(this, setup(blackboard, { onError: () => this.game.failed() }), { spawn: RealEngine.prototype.spawn })
    // Tracing must change nothing, so some worlds are counted and some agents watched.
    this.tracer = new Tracer(findRuntime(this.behavior))
    this.tracer.setCounting(this.trees[0].size % 3 === 0)
  }

  /** Moves everything to a new world, where each entity has another id. */
  migrate() {
    const { level } = this
    const saved = JSON.stringify(takeSnapshot(this.behavior))
    const hash = hashState(this.behavior)
    this.openWorld()
    const idMap = new Map()
    addEntity(this.world)
    for (const [name, old] of [...this.entities].reverse()) {
      const entity = addEntity(this.world)
      idMap.set(old, entity)
      this.entities.set(name, entity)
      this.level[entity] = level[old]
    }
    restoreSnapshot(this.behavior, saved, { trees: this.trees, idMap })
    if (hashState(this.behavior) !== hash) throw new Error('the hash changed in a restore')
  }

  order() {
    return takeSnapshot(this.behavior).entities.map((entity) => this.behavior.get(entity, 'name'))
  }

  tick(dt) {
    this.behavior.tick(dt)
  }

  has(name) {
    return this.entities.has(name)
  }

  statusOf(name) {
    return this.behavior.statusOf(this.entities.get(name))
  }

  spawn(name, tree) {
    this.entities.set(name, addEntity(this.world))
    this.behavior.attach(this.entities.get(name), this.trees[tree], { name, level: 0 })
    if (name % 3 === 0 && this.behavior.treeOf(this.entities.get(name))) this.tracer.watch(this.entities.get(name))
  }

  despawn(name) {
    const entity = this.entities.get(name)
    // bitecs breaks if a hook frees and reuses an id inside removeEntity, which much mischief would do.
    if (this.game.mischief > 0.05) this.behavior.detach(entity)
    if (this.entities.has(name)) removeEntity(this.world, entity)
    this.entities.delete(name)
  }

  swap(name, tree) {
    this.behavior.attach(this.entities.get(name), this.trees[tree])
  }

  set(name, key, value) {
    if (key === 'level') this.level[this.entities.get(name)] = value
    else this.behavior.set(this.entities.get(name), key, value)
  }

  send(name, event) {
    this.behavior.send(this.entities.get(name), event)
  }

  reset(name) {
    this.behavior.reset(this.entities.get(name))
  }

  pause(name) {
    this.behavior.pause(this.entities.get(name))
  }

  resume(name) {
    this.behavior.resume(this.entities.get(name))
  }
}
