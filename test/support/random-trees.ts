import fc from 'fast-check'

const script = (letters) => fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength: 5 })
const node = (type, params = {}, children = fc.constant([])) =>
  fc.record({ type: fc.constant(type), params: fc.record(params), children })

const keyName = fc.constantFrom('flag', 'level')
const level = fc.nat(3)
const seconds = fc.constantFrom(0, 0.125, 0.3, 0.7, { key: 'level' })
const count = fc.constantFrom(0, 1, 2, 3, { key: 'level' })
const deviation = fc.constantFrom(0, 0, 0.2)

const watchedTest = fc.oneof(
  node('isSet', { key: keyName }),
  node('compare', { key: fc.constant('level'), is: fc.constant('>='), to: level }),
)
const withLogic = (test) =>
  fc.oneof(
    { arbitrary: test, weight: 4 },
    node('invert', {}, fc.tuple(test)),
    ...['sequence', 'selector'].map((type) => node(type, {}, fc.tuple(test, test))),
  )
const ask = node('Ask', { script: script('SF') })
const anyTest = withLogic(fc.oneof(ask, watchedTest))

const leaf = fc.oneof(
  { arbitrary: node('Act', { script: script('SFRRR') }), weight: 3 },
  { arbitrary: node('wait', { seconds, deviation }), weight: 3 },
  node('Bare', { script: script('SFR') }),
  node('Effect', { script: script('S') }),
  node('Job', { script: script('SFR') }),
  node('waitForEvent', { event: fc.constantFrom('ping', 'pong') }),
  fc.oneof(node('setKey', { key: fc.constant('level'), to: level }), node('clearKey', { key: keyName })),
  anyTest,
)

const scoredBranch = (child) =>
  fc.oneof(
    node('Score', { script: script('0123') }, fc.tuple(child)),
    node('scored', { score: count }, fc.tuple(child)),
  )

const whenOf = (aborts, child) =>
  fc.oneof(
    node('when', { aborts }, fc.tuple(anyTest, child)),
    node('when', { aborts, restartOnChange: fc.boolean() }, fc.tuple(withLogic(watchedTest), child)),
  )

function decorated(child) {
  const one = fc.tuple(child)
  return fc.oneof(
    ...['invert', 'forceSuccess', 'forceFailure', 'Wrap'].map((type) => node(type, {}, one)),
    ...['repeat', 'retry'].map((type) => node(type, { times: fc.option(count, { nil: undefined, freq: 2 }) }, one)),
    ...['timeLimit', 'cooldown', 'cooldown'].map((type) => node(type, { seconds }, one)),
    node('limit', { times: count }, one),
    node(
      'service',
      { interval: seconds, deviation, runOnEntry: fc.boolean(), stagger: fc.boolean() },
      fc.tuple(leaf, child),
    ),
    whenOf(fc.constantFrom('none', 'self'), child),
  )
}

function treeOf(depth) {
  if (depth === 0) return leaf
  const child = treeOf(depth - 1)
  const some = (item) => fc.array(item, { minLength: 1, maxLength: 3 })
  const three = (item) => fc.tuple(item, item, item)
  const threshold = fc.constantFrom(1, 2, 3, 'all')
  const aborts = fc.constantFrom('lowerPriority', 'both')
  const observer = whenOf(aborts, child)
  const branch = fc.oneof(observer, decorated(observer), decorated(whenOf(aborts, decorated(observer))))
  return fc.oneof(
    leaf,
    { arbitrary: decorated(child), weight: 4 },
    ...['sequence', 'selector', 'reactiveSequence', 'reactiveSelector'].map((type) => node(type, {}, some(child))),
    { arbitrary: node('selector', {}, fc.tuple(branch, fc.oneof(branch, child), child)), weight: 3 },
    node('parallel', { succeed: threshold, fail: threshold }, three(child)),
    node('simpleParallel', { finish: fc.constantFrom('immediate', 'delayed') }, fc.tuple(child, child)),
    node('randomSelector', { weights: three(level) }, three(fc.oneof(leaf, scoredBranch(child)))),
    node(
      'utilitySelector',
      { interval: fc.constantFrom(undefined, 0, 0.3), margin: fc.nat(1) },
      some(scoredBranch(child)),
    ),
    node('subtree', {}, fc.tuple(child)),
  )
}

const OWN_TYPES = ['Act', 'Bare', 'Ask', 'Effect', 'Job', 'Wrap', 'Score']

/** Gives each of the game's own nodes an `id`. */
function numbered(spec, ids = { next: 0 }) {
  const params = OWN_TYPES.includes(spec.type) ? { script: '', ...spec.params, id: ids.next++ } : { ...spec.params }
  return { type: spec.type, params, children: spec.children.map((child) => numbered(child, ids)) }
}

/** Trees of every type of node, as data. They use the keys `flag` and `level`, and the events `ping` and `pong`. */
export const randomTree = treeOf(3).map((spec) => numbered(spec))
