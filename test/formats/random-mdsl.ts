import fc from 'fast-check'

const anyCase = (word) => fc.constantFrom(word, word, word.toUpperCase())
const join = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((all) => all.join(' '))
const bracketed = (inner) => fc.oneof(join('[', inner, ']'), join('(', inner, ')'))
const sometimes = (text, oneIn) => fc.oneof({ arbitrary: fc.constant(''), weight: oneIn - 1 }, text)

const argument = fc.constantFrom(
  ...['1', '-2.5', '1e3', '.5', 'true', 'false', 'null', '$mood', '$missing'],
  ...['""', '"a b"', '"{[(,)]}"', '"say \\"hi"', '"back\\\\slash"', '"$mood"', '"true"'],
)
/** `#` stands for a number that is filled in later, so that no two calls look alike. */
const call = (name) => bracketed(fc.array(argument, { maxLength: 2 }).map((args) => [name, '#', ...args].join(', ')))
const range = (...counts) =>
  sometimes(
    bracketed(
      fc
        .array(fc.constantFrom(...counts), { minLength: 1, maxLength: 2 })
        .map((ends) => ends.sort((a, b) => a - b).join()),
    ),
    2,
  )

const guard = (word, name) =>
  sometimes(join(anyCase(word), call(name), fc.constantFrom('', 'then succeed', 'THEN fail')), 6)
const attributes = join(
  guard('until', 'Rarely'),
  sometimes(join('exit(Exit, @)', 'entry(Entry, @)'), 3),
  guard('while', 'Mostly'),
  sometimes(join(anyCase('step'), call('Step')), 6),
  sometimes(fc.constant('/* a note */'), 9),
)

function nodeOf(depth, branches) {
  const leaf = fc.oneof(
    { arbitrary: join(anyCase('action'), call('Act'), attributes), weight: 4 },
    join(anyCase('condition'), call('Ask'), attributes),
    join(anyCase('wait'), range(0, 100, 125, 250, 400), attributes),
    ...branches.map((name) => fc.constant(`branch [${name}]`)),
  )
  if (depth === 0) return leaf
  const child = nodeOf(depth - 1, branches)
  const children = fc.array(child, { minLength: 1, maxLength: 3 }).map((all) => all.join('\n'))
  const weight = fc.integer({ min: 1, max: 4 })
  const parent = (head, body) => join(head, attributes, '{', body, '}')
  return fc.oneof(
    leaf,
    ...['sequence', 'selector', 'parallel', 'race', 'all', 'lotto'].map((word) => parent(anyCase(word), children)),
    parent(join('lotto', bracketed(join(weight, ',', weight))), join(child, child)),
    ...['flip', 'succeed', 'fail'].map((word) => parent(anyCase(word), child)),
    ...['repeat', 'retry'].map((word) => parent(join(anyCase(word), range(0, 1, 2, 3)), child)),
  )
}

/** MDSL with every node, guard, callback and form of argument. A node's `Entry` and `Exit` get the same number. */
export const randomMdsl = join(
  join('root [Inner] {', nodeOf(1, []), '}\n'),
  join('root', attributes, '{', nodeOf(3, ['Outer']), '}\n'),
  join('root [Outer] {', nodeOf(1, ['Inner']), '}'),
).map((text) => {
  let [calls, hooks] = [0, 0]
  return text.replace(/[#@]/g, (mark) => String(mark === '#' ? calls++ : Math.floor(hooks++ / 2)))
})
