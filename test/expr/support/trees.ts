// Random trees of expressions, as the specs that compare.ts runs.
import { KEYS } from './keys.js'

const NUMBER_RANGES = [{}, {}, { min: 0 }, { min: -1, max: 2.5 }, { integer: true, min: 0, max: 100 }]

/** Parameters of each sort: a constant, a key that can be written, and an expression. */
function randomParams(programs) {
  const declared = { type: 'number', ...programs.pick(NUMBER_RANGES) }
  const term = programs.term('number', 2)
  const all = [
    ['fixed', 'number', { type: 'number' }, programs.literal()],
    ['yes', 'boolean', { type: 'boolean' }, programs.chance(0.5)],
    ['bound', 'number', { type: 'number' }, { key: programs.key('number') }],
    ['spot', 'vec2', { type: 'vec2' }, { key: programs.key('vec2') }],
    ['who', 'entity', { type: 'entity' }, { key: programs.key('entity') }],
    ['worked', 'number', declared, { term, declared }],
  ].filter(() => programs.chance(0.6))
  return {
    names: all.map(([name, type, , given]) => ({ name, type, isWritable: Boolean(given.key) })),
    declared: Object.fromEntries(all.map(([name, , declaration]) => [name, declaration])),
    params: Object.fromEntries(all.map(([name, , , given]) => [name, given])),
    isSubtree: programs.chance(0.5),
  }
}

export function randomLeaf(programs, type, depth, hasParams = programs.chance(0.2)) {
  const { names = [], ...rest } = hasParams ? randomParams(programs) : {}
  programs.names = names
  const code = type === 'act' ? programs.block(depth - 1, depth) : programs.condition(depth + 1)
  programs.names = []
  return { type, code, ...rest }
}

/** A leaf that writes a key without the language. */
function randomWrite(programs) {
  const key = programs.pick(programs.keys)
  if (programs.chance(0.7)) return { type: 'write', key, value: programs.valueFor(KEYS[key], []) }
  return { type: 'setKey', params: { key: programs.key('number'), to: programs.literal() } }
}

/** An observer skips a check whose keys are unchanged, so there a check must have no effects. */
function quietCheck(programs) {
  for (;;) {
    const leaf = randomLeaf(programs, 'check', 1)
    if (!/"(random|tenth|poke|isOdd)"/.test(JSON.stringify(leaf))) return leaf
  }
}

export function randomTree(programs, levels) {
  const { pick, oneOf, some } = programs
  const [check, act] = ['check', 'act'].map((type) => () => randomLeaf(programs, type, pick([1, 1, 2])))
  const below = () =>
    programs.chance(0.55) || levels === 1
      ? oneOf(check, check, act, act, act, () => randomWrite(programs))
      : randomTree(programs, levels - 1)
  const composite =
    (...types) =>
    () => ({ type: pick(types), children: some(2, 4, below) })
  return oneOf(
    composite('sequence', 'reactiveSequence'),
    composite('sequence', 'reactiveSequence'),
    composite('selector', 'reactiveSelector'),
    composite('parallel', 'randomSelector', 'sequence'),
    () => ({ type: pick(['invert', 'forceSuccess', 'forceFailure']), children: [below()] }),
    () => ({ type: pick(['repeat', 'retry']), params: { times: 2 }, children: [below()] }),
    () => ({ type: 'when', params: { aborts: pick(['none', 'self']) }, children: [quietCheck(programs), below()] }),
  )
}
