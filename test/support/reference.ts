// The rules of docs/nodes.md, written plainly: an object for each node of each agent, and no sleeping or caching.
import { draw, streamStart } from '../../src/core/random.js'

const [F, S, R] = [0, 1, 2]
const HALT = Symbol('halt')
const NOT_DECORATORS = [
  'sequence',
  'selector',
  'reactiveSequence',
  'reactiveSelector',
  'parallel',
  'simpleParallel',
  'randomSelector',
  'utilitySelector',
]

const instantiate = (spec) => ({
  ...spec,
  params: spec.params ?? {},
  children: (spec.children ?? []).map(instantiate),
  life: {},
})
const everyNode = (node) => [node, ...node.children.flatMap(everyNode)]
const isObserver = (node) => node.type === 'when' && ['lowerPriority', 'both'].includes(node.params.aborts)

/** The decorators from a selector's child down to its innermost observer. */
function observerChain(node) {
  if (NOT_DECORATORS.includes(node.type) || node.children.length === 0) return []
  const below = observerChain(node.children.at(-1))
  return below.length > 0 || isObserver(node) ? [node, ...below] : []
}

/** `node.run` holds what a running node remembers, and `node.life` what outlives its branch. */
class Agent {
  aborts = 0
  keys = { flag: false, level: 0 }
  sent = new Set()
  pausedAt = null

  constructor(reference, name, spec) {
    this.reference = reference
    this.name = name
    this.root = instantiate(spec)
    this.stream = Int32Array.of(streamStart(0, reference.admitted++))
  }

  get now() {
    return this.reference.time
  }

  random() {
    return draw(this.stream, 0)
  }

  number(given) {
    return given?.key ? this.keys[given.key] : given
  }

  duration(middle, deviation = 0) {
    const seconds = this.number(middle)
    return deviation === 0 ? seconds : Math.max(0, seconds + deviation * (2 * this.random() - 1))
  }

  /** Runs a game's code. If that throws or stops this agent, nothing more of the walk happens. */
  call(node, hook, ...args) {
    const before = this.aborts
    let result: unknown
    try {
      result = this.reference.game[hook](this.name, node, this.keys, ...args)
    } catch {
      this.reference.game.failed(this.name)
      if (this.aborts === before) {
        this.status = F
        this.stop()
      }
    }
    if (this.aborts !== before) throw HALT
    return result
  }

  untilHalted(work) {
    try {
      work()
    } catch (thrown) {
      if (thrown !== HALT) throw thrown
    }
  }

  stop() {
    this.aborts++
    this.untilHalted(() => this.abort(this.root))
  }

  turn() {
    for (const node of everyNode(this.root)) {
      node.delivered = this.sent.has(node.params.event)
      node.passed = false
    }
    this.sent.clear()
    this.untilHalted(() => {
      this.status = this.tick(this.root)
    })
  }

  abort(node) {
    for (const child of node.children) this.abort(child)
    if (node.run) this.end(node, 'aborted')
  }

  end(node, cause) {
    const { run } = node
    node.run = undefined
    if (node.type === 'cooldown') node.life.until = this.now + this.number(node.params.seconds)
    if (node.type === 'limit' && cause !== 'aborted') node.life.used = (node.life.used ?? 0) + 1
    if (node.type === 'Act' || node.type === 'Wrap') this.call(node, 'exit', cause, run.memory)
    if (node.type === 'Job' && cause === 'aborted' && run.job) this.call(node, 'cancel')
  }

  isOpen({ type, params, life }) {
    if (type === 'cooldown') return this.now >= (life.until ?? 0)
    return type === 'limit' ? (life.used ?? 0) < this.number(params.times) : true
  }

  tick(node) {
    const entering = !node.run
    if (entering) {
      if (!this.isOpen(node)) return F
      node.run = { memory: { ticks: 0 } }
      if (node.type === 'Act' || node.type === 'Wrap') this.call(node, 'enter', node.run.memory)
    }
    const status = RULES[node.type](this, node, node.run, entering)
    if (status === R) return R
    for (const child of node.children) this.abort(child)
    this.end(node, status === S ? 'success' : 'failure')
    return status
  }
}

const resuming = (passOn) => (agent, node, run) => {
  for (run.at ??= 0; run.at < node.children.length; run.at++) {
    const status = agent.tick(node.children[run.at])
    if (status !== passOn) return status
  }
  return passOn
}

const reactive = (passOn) => (agent, node) => {
  for (const [index, child] of node.children.entries()) {
    const status = agent.tick(child)
    if (status === passOn) continue
    for (const later of node.children.slice(index + 1)) agent.abort(later)
    return status
  }
  return passOn
}

const looping = (again) => (agent, node, run) => {
  const [child] = node.children
  if (node.params.times === undefined) {
    const status = agent.tick(child)
    return status === again ? R : status
  }
  for (run.left ??= agent.number(node.params.times); run.left > 0; run.left--) {
    const status = agent.tick(child)
    if (status !== again) return status
  }
  return again
}

const mapping = (onFailure, onSuccess) => (agent, node) => [onFailure, onSuccess, R][agent.tick(node.children[0])]
const passThrough = mapping(F, S)

/** The `when` nodes that have just passed, if one of this branch's observers fires. */
function firedObservers(agent, branch) {
  const passed = []
  const gates = []
  const letsIn = (gate) =>
    agent.isOpen(gate) && !(['repeat', 'retry'].includes(gate.type) && agent.number(gate.params.times) === 0)
  for (const node of observerChain(branch)) {
    if (node.type !== 'when') {
      gates.push(node)
    } else if (agent.tick(node.children[0]) === F) {
      node.seen = false
      return undefined
    } else {
      passed.push(node)
      if (isObserver(node) && !node.seen && gates.every(letsIn)) return passed
    }
  }
}

function tryInTurn(agent, run, pick) {
  for (run.current ??= pick(); run.current; run.current = pick()) {
    const status = agent.tick(run.current)
    if (status !== F) return status
    run.untried = run.untried.filter((child) => child !== run.current)
  }
  return F
}

const isScorer = (node) =>
  node.type === 'Score' || node.type === 'scored' || (node.type === 'subtree' && isScorer(node.children[0]))
function scoreOf(agent, node) {
  if (node.type === 'Score') return agent.call(node, 'score')
  return node.type === 'scored' ? agent.number(node.params.score) : scoreOf(agent, node.children[0])
}

const RULES = {
  Act: (agent, node, run) => agent.call(node, 'act', run.memory),
  Bare: (agent, node) => agent.call(node, 'act'),
  Ask: (agent, node) => (agent.call(node, 'ask') ? S : F),
  Effect: (agent, node) => {
    agent.call(node, 'act')
    return S
  },
  Job: (agent, node, run) => {
    if (run.job) return run.job.outcome ?? R
    run.job = {}
    run.job.outcome = agent.call(node, 'job')
    return R
  },
  Wrap: passThrough,
  Score: passThrough,
  scored: passThrough,
  subtree: passThrough,
  cooldown: passThrough,
  limit: passThrough,
  invert: mapping(S, F),
  forceSuccess: mapping(S, S),
  forceFailure: mapping(F, F),
  repeat: looping(S),
  retry: looping(F),
  sequence: resuming(S),
  reactiveSequence: reactive(S),
  reactiveSelector: reactive(F),
  isSet: ({ keys }, { params }) => (keys[params.key] ? S : F),
  compare: ({ keys }, { params }) => (keys[params.key] >= params.to ? S : F),
  setKey: ({ keys }, { params }) => {
    keys[params.key] = params.to
    return S
  },
  clearKey: ({ keys }, { params }) => {
    keys[params.key] = params.key === 'flag' ? false : 0
    return S
  },

  selector(agent, node, run, entering) {
    if (entering) for (const observer of node.children.flatMap(observerChain)) observer.seen = false
    for (let index = 0; !entering && index < run.at; index++) {
      const passed = firedObservers(agent, node.children[index])
      if (!passed) continue
      agent.abort(node.children[run.at])
      for (const gate of passed) gate.passed = true
      run.at = index
    }
    return resuming(F)(agent, node, run)
  },

  when(agent, node, run, entering) {
    const [test, body] = node.children
    const watched = () =>
      everyNode(test)
        .map(({ params }) => agent.keys[params.key])
        .join()
    const restarting = !entering && node.params.restartOnChange && run.watched !== watched()
    if (restarting) agent.abort(body)
    if (entering || restarting || ['self', 'both'].includes(node.params.aborts)) {
      node.seen = node.passed || agent.tick(test) === S
      node.passed = false
      if (!node.seen) return F
    }
    run.watched = watched()
    return agent.tick(body)
  },

  parallel(agent, { children, params }, run) {
    const count = (given) => (given === 'all' ? children.length : given)
    run.results ??= children.map(() => R)
    const tally = (status) => run.results.filter((result) => result === status).length
    for (const [index, child] of children.entries()) {
      if (run.results[index] !== R) continue
      run.results[index] = agent.tick(child)
      if (tally(S) >= count(params.succeed)) return S
      if (tally(F) >= count(params.fail) || tally(S) + tally(R) < count(params.succeed)) return F
    }
    return R
  },

  simpleParallel(agent, { children: [main, background], params }, run) {
    if ((run.verdict ?? R) === R) run.verdict = agent.tick(main)
    if (run.verdict === R) {
      agent.tick(background)
      return R
    }
    return params.finish === 'delayed' && background.run && agent.tick(background) === R ? R : run.verdict
  },

  randomSelector(agent, { children, params }, run, entering) {
    if (entering) {
      run.weights = new Map(
        children.map((child, i) => [child, params.weights[i] * (isScorer(child) ? scoreOf(agent, child) : 1)]),
      )
      run.untried = children.filter((child) => run.weights.get(child) > 0)
    }
    return tryInTurn(agent, run, () => {
      if (run.untried.length === 0) return undefined
      let ticket = agent.random() * run.untried.reduce((sum, child) => sum + run.weights.get(child), 0)
      return run.untried.find((child) => {
        ticket -= run.weights.get(child)
        return ticket < 0
      })
    })
  },

  utilitySelector(agent, { children, params }, run, entering) {
    const best = () => run.untried.toSorted((a, b) => run.scores.get(b) - run.scores.get(a))[0]
    run.untried ??= children
    if (entering || agent.now >= run.deadline) {
      run.scores = new Map(children.map((child) => [child, scoreOf(agent, child)]))
      run.deadline = agent.now + (params.interval ?? Infinity)
      if (!entering && run.scores.get(best()) > run.scores.get(run.current) + params.margin) {
        agent.abort(run.current)
        run.current = best()
      }
    }
    return tryInTurn(agent, run, best)
  },

  wait(agent, { params }, run) {
    run.deadline ??= agent.now + agent.duration(params.seconds, params.deviation)
    return agent.now >= run.deadline ? S : R
  },

  waitForEvent(_, node) {
    const { delivered } = node
    node.delivered = false
    return delivered ? S : R
  },

  timeLimit(agent, { children, params }, run) {
    run.deadline ??= agent.now + agent.number(params.seconds)
    const status = agent.tick(children[0])
    return status === R && agent.now >= run.deadline ? F : status
  },

  service(agent, { children: [task, body], params }, run, entering) {
    if (entering || agent.now >= run.deadline) {
      if (!entering || params.runOnEntry) {
        agent.tick(task)
        agent.abort(task)
      }
      const pause = agent.duration(params.interval, params.deviation)
      run.deadline = agent.now + pause * (entering && params.stagger ? 1 - agent.random() : 1)
    }
    return agent.tick(body)
  },
}

/** Agents go by name. `game` supplies the leaves' code. */
export class Reference {
  agents = new Map()
  time = 0
  admitted = 0

  constructor(game, specs) {
    this.game = game
    this.specs = specs
  }

  tick(dt, order) {
    this.time += dt
    for (const [agent, root] of order.map((name) => this.agents.get(name)).map((agent) => [agent, agent.root])) {
      if (
        this.has(agent.name) &&
        (agent.root === root || agent.root.resetFrom === (root.resetFrom ?? root)) &&
        agent.pausedAt === null
      )
        agent.turn()
    }
  }

  has(name) {
    return this.agents.has(name)
  }

  statusOf(name) {
    return this.agents.get(name).status
  }

  spawn(name, tree) {
    this.agents.set(name, Object.assign(new Agent(this, name, this.specs[tree]), { tree }))
  }

  despawn(name) {
    this.agents.get(name).stop()
    this.agents.delete(name)
  }

  swap(name, tree) {
    const agent = this.agents.get(name)
    if (agent.tree === tree) return
    this.restart(agent, tree)
  }

  reset(name) {
    const agent = this.agents.get(name)
    const { root } = agent
    this.restart(agent, agent.tree)
    // Unlike a swap, a reset keeps the agent's turn in the tick under way.
    agent.root.resetFrom = root.resetFrom ?? root
  }

  restart(agent, tree) {
    agent.stop()
    Object.assign(agent, { tree, root: instantiate(this.specs[tree]), status: undefined, sent: new Set() })
  }

  set(name, key, value) {
    this.agents.get(name).keys[key] = value
  }

  send(name, event) {
    this.agents.get(name).sent.add(event)
  }

  pause(name) {
    this.agents.get(name).pausedAt ??= this.time
  }

  resume(name) {
    const agent = this.agents.get(name)
    const lasted = this.time - (agent.pausedAt ?? this.time)
    agent.pausedAt = null
    for (const { run, life } of everyNode(agent.root)) {
      if (run?.deadline !== undefined) run.deadline += lasted
      if (life.until) life.until += lasted
    }
  }

  /** Saving and restoring changes nothing, except that jobs start again. */
  migrate() {
    for (const agent of this.agents.values()) for (const { run } of everyNode(agent.root)) if (run) run.job = undefined
  }
}
