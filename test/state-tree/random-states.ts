import fc from 'fast-check'
import { createRandom } from '../../src/core/random.js'
import { defineTree, param, subtree } from '../../src/index.js'
import * as stateNodes from '../../src/state-tree/index.js'
import { STOCK_NODES } from '../support/harness.js'
import { randomTree } from '../support/random-trees.js'

const NODES = new Map([...STOCK_NODES, ...Object.entries(stateNodes)])
export const MODES = ['inOrder', 'self', 'shuffled', 'highestUtility', 'weightedUtility']
export const TRIGGERS = ['completed', 'succeeded', 'failed', 'tick', 'event']
export const LEAF_PARAMS = { id: param.number(), script: param.string() }
const CURVES = [
  'linear',
  'inverse',
  'square',
  'squareRoot',
  'smooth',
  JSON.parse('[[0.5, 1], [2, 0], [2, 0.5], [4, 1]]'),
]

export const everyNode = (spec) => [spec, ...spec.children.flatMap(everyNode)]
const node = (type, params = {}, ...children) => ({ type, params, children })

/** Some trees are calm: their leaves mostly wait and their conditions are watched, so that their agents sleep. */
function grow(seed, branches) {
  const random = createRandom(seed)
  const pick = (...options) => options[Math.floor(random() * options.length)]
  const some = (counts, make) => Array.from({ length: pick(...counts) }, make)
  const own = (type, letters) => node(type, { id: 0, script: some([1, 2, 3, 5], () => pick(...letters)).join('') })
  const isCalm = random() < 0.4
  const seconds = (keys) => pick(0, 0.125, 0.3, 0.7, { key: pick(...keys) })

  function test(keys) {
    const watched = pick(
      node('isSet', { key: 'flag' }),
      node('compare', { key: pick(...keys), is: '>=', to: pick(1, 2) }),
    )
    return pick(watched, node('invert', {}, watched), isCalm && random() < 0.8 ? watched : own('Ask', 'SSF'))
  }

  function task(keys, nesting) {
    const output = node('setKey', { key: pick(...keys), to: pick(1, 2, 3) })
    const waiting = () =>
      node(
        'Wrap',
        { id: 0, script: '' },
        pick(node('wait', { seconds: seconds(keys) }), node('waitForEvent', { event: 'ping' })),
      )
    return pick(
      waiting,
      isCalm ? waiting : () => own('Act', 'SFRRRRR'),
      isCalm ? waiting : () => own('Act', 'RRRS'),
      () => node('prepare', {}, pick(output, output, own('Act', 'SSFR'))),
      () => node('prepare', {}, output),
      pick(() => pick(...branches), nesting > 0 ? () => tree(keys, nesting - 1) : waiting),
    )()
  }

  function consideration(keys, depth = 1) {
    if (depth > 0 && random() < 0.3)
      return node(pick('allOf', 'anyOf'), {}, ...some([1, 2, 3], () => consideration(keys, depth - 1)))
    const curve = pick(...CURVES)
    const shape = Array.isArray(curve) ? { curve } : { curve, ...pick({}, { to: 4 }, { from: 3, to: 1 }) }
    const source = pick(undefined, own('Gauge', '0123'), test(keys))
    return source
      ? node('consider', shape, source)
      : node('consider', { ...shape, value: pick(0.5, { key: pick(...keys) }) })
  }

  function transition(keys) {
    const on = pick(...TRIGGERS, 'event')
    const params = {
      ...(on === 'event' ? { event: pick('ping', 'pong') } : { on }),
      ...pick({}, {}, { priority: pick(-1, 1, 2) }),
      ...pick({}, { delay: seconds(keys) }),
      ...(on === 'tick' || on === 'event' ? pick({}, { reenter: true }, { reenter: false }, { reenter: false }) : {}),
    }
    return node('transition', params, ...some(on === 'tick' ? [0, 1, 1, 2, 2] : [0, 0, 1], () => test(keys)))
  }

  /** A binding may hide the game's key `level`, or another binding. */
  function state(type, outerKeys, depth, nesting) {
    const bound = pick(undefined, undefined, 'bound', 'bound', 'level')
    const keys = bound ? [...outerKeys, bound, bound] : outerKeys
    const isRoot = type === 'stateTree'
    const params = { select: pick(...MODES, 'inOrder'), ...(bound && { bindings: { [bound]: 'number' } }) }
    const children = [
      ...some(bound ? [0, 1] : [0], () => telltale(bound)),
      ...some(isRoot ? [0, 0, 0, 0, 0, 1] : [0, 0, 0, 1, 1, 2], () =>
        node('enterIf', {}, ...some([1, 1, 2], () => test(keys))),
      ),
      ...some(depth > 0 ? [0, 0, 1] : [0, 1, 1, 2], () => task(keys, nesting)),
      ...some([0, 1, 2, 3], () => transition(keys)),
      ...some(isRoot ? [0, 0, 1, 2] : [0], () => node('evaluator', { interval: pick(0, 0.3, 0.7) }, evaluated(keys))),
      ...some(isRoot ? [0] : [0, 1, 2], () => consideration(keys)),
      ...some(depth === 0 ? [0] : isRoot ? [1, 2, 2, 3, 5] : [0, 0, 1, 2], () =>
        state('state', keys, depth - 1, nesting),
      ),
    ]
    const shuffled = children.map((child) => [random(), child]).sort(([a], [b]) => a - b)
    const weight = isRoot ? {} : { weight: pick(1, 1, 0, 2, { key: pick(...outerKeys) }) }
    return node(type, { ...params, ...weight }, ...shuffled.map(([, child]) => child))
  }

  /** Logs a call if the binding is not empty, and otherwise fills it. */
  const telltale = (key) =>
    node(
      'prepare',
      {},
      node(
        'selector',
        {},
        node('sequence', {}, node('isSet', { key }), own('Effect', 'S')),
        node('setKey', { key, to: 1 }),
      ),
    )

  const evaluated = (keys) =>
    pick(own('Act', 'SSFR'), node('setKey', { key: pick(...keys), to: 2 }), node('wait', { seconds: 0.3 }))

  function tree(keys, nesting) {
    const root = state('stateTree', keys, nesting > 0 ? pick(1, 2, 2, 3) : 1, nesting)
    const substatesOf = ({ children }) => children.filter(({ type }) => type === 'state')
    const below = (parent) => substatesOf(parent).flatMap((one) => [{ one, parent }, ...below(one)])
    const states = below(root)
    for (const [i, { one }] of states.entries()) one.params.name = `s${i}`
    for (const { one, parent } of [{ one: root }, ...states]) {
      const next = parent && substatesOf(parent).at(-1) !== one ? 'next' : 'root'
      const named = () => pick(...states).one.params.name
      for (const { type, params } of one.children) {
        if (type === 'transition')
          params.to = pick(named(), named(), named(), named(), next, pick('root', 'success', 'failure'))
      }
    }
    return root
  }

  const [main, other] = [tree(['level'], 1), pick(...branches)]
  return pick(
    main,
    main,
    node(pick('sequence', 'reactiveSelector'), {}, ...pick([main, other], [other, main])),
    pick(node('repeat', { times: 2 }, main), node('timeLimit', { seconds: 0.7 }, main), node('subtree', {}, main)),
    node('parallel', { succeed: 'all', fail: 'all' }, main, tree(['level'], 0)),
  )
}

function numbered({ type, params, children }, ids = { next: 0 }) {
  const own = 'id' in params ? { ...params, id: ids.next++ } : params
  return { type, params: own, children: children.map((child) => numbered(child, ids)) }
}

const smallTree = randomTree.filter((spec) => everyNode(spec).length < 16)

/** State trees with behavior trees above and below them, as data. */
export const randomStates = fc
  .tuple(fc.noBias(fc.nat()), fc.tuple(smallTree, smallTree))
  .map(([seed, branches]) => numbered(grow(seed, branches)))

/** `leaves` has the game's own builders, by name. */
export function buildStates(spec, leaves) {
  const children = spec.children.map((child) => buildStates(child, leaves))
  if (spec.type === 'subtree') return subtree(defineTree('part', children[0]))
  return (NODES.get(spec.type) ?? leaves[spec.type])(spec.params, ...children)
}
