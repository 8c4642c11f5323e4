// The rules of docs/state-trees.md, written plainly: a list of active states, and no sleeping, slots or sharing.
// Behavior-tree nodes, and the lifecycle, are left to the reference for those.
import { Reference } from '../support/reference.js'

const [F, S, R] = [0, 1, 2]
const CONSIDERATIONS = ['consider', 'allOf', 'anyOf']
const NOT_TASKS = ['state', 'enterIf', 'transition', 'evaluator', ...CONSIDERATIONS]
const SHAPES = {
  linear: (x) => x,
  inverse: (x) => 1 - x,
  square: (x) => x ** 2,
  squareRoot: Math.sqrt,
  smooth: (x) => 3 * x ** 2 - 2 * x ** 3,
}

const partsOf = (node, ...types) => node.children.filter(({ type }) => types.includes(type))
const tasksOf = (state) => state.children.filter(({ type }) => !NOT_TASKS.includes(type))
const triggerOf = ({ params }) => params.on ?? (params.event ? 'event' : 'completed')
const followsCompletion = (transition) => ['completed', 'succeeded', 'failed'].includes(triggerOf(transition))

/** The states from `state` down to the first that passes the test. */
function pathTo(state, isWanted) {
  if (isWanted(state)) return [state]
  const below = partsOf(state, 'state')
    .map((substate) => pathTo(substate, isWanted))
    .find(Boolean)
  return below && [state, ...below]
}

function alongCurve({ curve = 'linear', from = 0, to = 1 }, value) {
  if (typeof curve === 'string') return SHAPES[curve](Math.min(1, Math.max(0, (value - from) / (to - from))))
  const [left, right] = [curve.findLast(([x]) => x <= value), curve.find(([x]) => x > value)]
  if (!left || !right) return (left ?? right)[1]
  return left[1] + ((value - left[0]) / (right[0] - left[0])) * (right[1] - left[1])
}

/** One agent's state tree. Timers are kept as `run.deadline`, which a pause moves. */
class Machine {
  /** From the root to the leaf. */
  active = []
  completed = undefined
  events = new Set()

  constructor(agent, root) {
    this.agent = agent
    this.root = root
  }

  tick() {
    for (const evaluator of partsOf(this.root, 'evaluator')) this.evaluate(evaluator)
    if (this.active.length === 0 && this.selectFromRoot() === F) return this.end(F)
    let status = this.takeTransition() ?? R
    const result = status === R ? this.runTasks() : R
    if (result !== R) status = this.takeTransition(result) ?? this.selectFromRoot()
    return status === R ? R : this.end(status)
  }

  end(status) {
    this.stop()
    return status
  }

  stop() {
    this.stopTasks(this.root)
    this.dropTimers(this.root, () => true)
    for (const evaluator of partsOf(this.root, 'evaluator').reverse()) {
      this.agent.abort(evaluator.children[0])
      evaluator.run = undefined
    }
    this.emptyBindings(this.root)
    this.active = []
    this.completed = undefined
  }

  evaluate(evaluator) {
    const { agent } = this
    if (agent.now < evaluator.run?.deadline) return
    evaluator.run = undefined
    if (agent.tick(evaluator.children[0]) !== R)
      evaluator.run = { deadline: agent.now + (evaluator.params.interval ?? 0) }
  }

  holds(node) {
    return node.children.every((condition) => this.agent.tick(condition) === S)
  }

  admits(state) {
    return partsOf(state, 'enterIf').every((conditions) => this.holds(conditions))
  }

  score(node) {
    const { agent } = this
    if (node.type === 'Gauge') return agent.call(node, 'score')
    if (node.type === 'consider') {
      const [source] = node.children
      if (!source) return alongCurve(node.params, agent.number(node.params.value))
      return alongCurve(node.params, source.type === 'Gauge' ? this.score(source) : agent.tick(source) === S ? 1 : 0)
    }
    const scores = partsOf(node, ...CONSIDERATIONS).map((part) => this.score(part))
    return node.type === 'anyOf' ? Math.max(...scores) : Math.min(1, ...scores) * agent.number(node.params.weight ?? 1)
  }

  *candidates(state) {
    const { select = 'inOrder' } = state.params
    const substates = partsOf(state, 'state')
    if (select === 'inOrder') return yield* substates
    const scores = new Map(substates.map((one) => [one, select === 'shuffled' ? 1 : this.score(one)]))
    if (select === 'highestUtility') return yield* substates.toSorted((a, b) => scores.get(b) - scores.get(a))
    for (let left = substates.filter((one) => scores.get(one) > 0); left.length > 0; ) {
      let ticket = this.agent.random() * left.reduce((sum, one) => sum + scores.get(one), 0)
      const drawn = left.find((one) => {
        ticket -= scores.get(one)
        return ticket < 0
      })
      yield drawn
      left = left.filter((one) => one !== drawn)
    }
  }

  /** The states from this one to a leaf, if it can be selected. */
  select(state) {
    if (!this.admits(state)) return undefined
    if (state.params.select === 'self' || partsOf(state, 'state').length === 0) return [state]
    for (const candidate of this.candidates(state)) {
      const below = this.select(candidate)
      if (below) return [state, ...below]
    }
  }

  selectFromRoot() {
    const path = this.select(this.root)
    return path ? this.moveTo(path) : F
  }

  moveTo(path) {
    const { active } = this
    const isLeafAgain = (state) => state === active.at(-1) && state === path.at(-1)
    const first = active.find((state) => !path.includes(state) || state === this.completed || isLeafAgain(state))
    if (first) {
      this.stopTasks(first)
      this.dropTimers(first, () => true)
      // The root lasts as long as the tree.
      if (first !== this.root) this.emptyBindings(first)
    }
    this.dropTimers(this.root, followsCompletion)
    this.active = path
    this.completed = undefined
    return R
  }

  /** Exits all below the state, and stops its own tasks. */
  stopTasks(state) {
    for (const substate of partsOf(state, 'state')) {
      this.stopTasks(substate)
      this.dropTimers(substate, () => true)
      this.emptyBindings(substate)
    }
    for (const task of tasksOf(state).reverse()) this.agent.abort(task)
  }

  dropTimers(state, isMeant) {
    for (const transition of partsOf(state, 'transition').filter(isMeant)) transition.run = undefined
    for (const substate of partsOf(state, 'state')) this.dropTimers(substate, isMeant)
  }

  emptyBindings(state) {
    for (const name of state.bound ?? []) this.agent.keys[name] = 0
  }

  /** The result of the first task to finish. */
  runTasks() {
    for (const [depth, state] of this.active.entries()) {
      if (state === this.completed) break
      for (const task of tasksOf(state)) {
        const result = this.agent.tick(task)
        if (result === R) continue
        this.stopTasks(state)
        this.dropTimers(this.root, followsCompletion)
        this.active = this.active.slice(0, depth + 1)
        this.completed = state
        return result
      }
    }
    return R
  }

  /** The tree's status, if a transition has decided what happens next. `result` is that of a completion just now. */
  takeTransition(result?) {
    const { agent } = this
    const visits = this.active
      .toReversed()
      .flatMap((state) => partsOf(state, 'transition').map((transition) => ({ state, transition })))
      .sort((a, b) => (b.transition.params.priority ?? 0) - (a.transition.params.priority ?? 0))
    const held = []
    for (const { state, transition } of visits) {
      const { event, delay = 0 } = transition.params
      const below = this.active.slice(this.active.indexOf(state) + 1)
      const there =
        transition.params.reenter === false && below.find(({ params }) => params.name === transition.params.to)
      const isThere = () => {
        if (!there || there === this.completed) return false
        if (triggerOf(transition) === 'tick') held.push({ state, transition, target: there })
        return true
      }
      const isFree = !held.some(({ target }) => below.includes(target))
      const triggers = { tick: isFree, event: this.events.has(event), succeeded: result === S, failed: result === F }
      const isTriggered = triggers[triggerOf(transition)] ?? result !== undefined
      if (!transition.run && isTriggered && this.holds(transition) && !isThere()) {
        if (delay === 0) {
          const status = this.follow(state, transition, () => this.events.delete(event))
          if (status !== undefined) return status
          continue
        }
        this.events.delete(event)
        transition.run = { deadline: agent.now + agent.number(delay) }
        if (followsCompletion(transition) && agent.now < transition.run.deadline) return R
      }
      if (agent.now >= transition.run?.deadline) {
        transition.run = undefined
        const status = isThere() ? undefined : this.follow(state, transition, () => {})
        if (status !== undefined) return status
        if (followsCompletion(transition)) return this.selectFromRoot()
      }
    }
    if (result === undefined) return undefined
    for (const { state, transition } of held.sort(
      (a, b) => this.active.indexOf(b.target) - this.active.indexOf(a.target),
    )) {
      const status = this.follow(state, transition, () => {})
      if (status !== undefined) return status
    }
  }

  follow(state, { params: { to, reenter } }, onTaken) {
    if (to === 'success' || to === 'failure') {
      onTaken()
      return to === 'success' ? S : F
    }
    const siblings = partsOf(this.active[this.active.indexOf(state) - 1] ?? this.root, 'state')
    const isTarget = (one) => (to === 'next' ? one === siblings[siblings.indexOf(state) + 1] : one.params.name === to)
    const above = to === 'root' ? [this.root] : pathTo(this.root, isTarget)
    const target = above.pop()
    const below = above.every((one) => this.active.includes(one) || this.admits(one)) && this.select(target)
    if (!below) return undefined
    const path = [...above, ...below]
    const isSame = path.length === this.active.length && path.at(-1) === this.active.at(-1)
    if (reenter === false && isSame && !path.slice(above.length).includes(this.completed)) return undefined
    onTaken()
    return this.moveTo(path)
  }
}

/** Gives each binding a key of its own, in place of a name that others may have too. */
function withOwnKeys(spec, path, names = {}) {
  const rename = (name) => names[name] ?? name
  const params = Object.entries(spec.params).map(([name, given]) => [
    name,
    name === 'key' ? rename(given) : given?.key ? { key: rename(given.key) } : given,
  ])
  const own = Object.fromEntries(Object.keys(spec.params.bindings ?? {}).map((name) => [name, `${name} ${path}`]))
  const inner = spec.type === 'subtree' ? {} : { ...names, ...own }
  const children = spec.children.map((child, i) => withOwnKeys(child, `${path}.${i}`, inner))
  return { ...spec, params: Object.fromEntries(params), children, bound: Object.values(own) }
}

const everyNode = (node) => [node, ...node.children.flatMap(everyNode)]

function teachStateTrees(agent) {
  const [tick, abort, turn] = [agent.tick, agent.abort, agent.turn].map((method) => method.bind(agent))
  agent.turn = () => {
    agent.root.states ??= everyNode(agent.root).filter(({ type }) => type === 'state' || type === 'stateTree')
    for (const node of agent.root.states) {
      for (const name of node.bound) agent.keys[name] ??= 0
      if (node.type !== 'stateTree') continue
      node.machine ??= new Machine(agent, node)
      node.machine.events = new Set(agent.sent)
    }
    turn()
  }
  agent.tick = (node) => {
    if (node.type === 'stateTree') return node.machine.tick()
    if (node.type !== 'prepare') return tick(node)
    const status = node.run ? S : agent.tick(node.children[0])
    if (status === S) node.run = {}
    return status === F ? F : R
  }
  agent.abort = (node) => (node.type === 'stateTree' ? node.machine?.stop() : abort(node))
}

export class StateReference extends Reference {
  constructor(game, specs) {
    super(
      game,
      specs.map((spec, i) => withOwnKeys(spec, i)),
    )
  }

  spawn(name, tree) {
    super.spawn(name, tree)
    teachStateTrees(this.agents.get(name))
  }
}
