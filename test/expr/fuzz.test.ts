import { expect, test, vi } from 'vitest'
import * as language from '../../src/expr/index.js'
import { FileError, loadTree } from '../../src/formats/index.js'
import { defineTree, key, PicketError, param, sequence, subtree, wait } from '../../src/index.js'
import { backend, setup } from '../support/harness.js'
import { runsOf, seedOf } from '../support/property.js'
import { fileOf, node } from '../support/tree-files.js'
import { blackboardOf, createKeys, KEYS } from './support/keys.js'
import { linesOf, Programs, termText } from './support/programs.js'

const { act, addFunctions, check, defineFunction, expr } = language
const RUNS = runsOf(100)

const TOKENS = [
  ...'( ) ( ) { } , . . ; ? : + - * / % ! = == != === < <= > >= && || += /= ++ -- // /* */ ** ?. ?? => [ ] \\ ` \' "'.split(
    ' ',
  ),
  ...'let const if else return var for function true false null entity dt time PI Status Running this Math v0'.split(
    ' ',
  ),
  ...'min( length( vec2( vec3( random() dot( clamp( note( tenth( nearest( canSee( holdsToken( x y z bag'.split(' '),
  ...'constructor __proto__ prototype toString valueOf hasOwnProperty globalThis eval undefined NaN'.split(' '),
  ...[
    "0 1 .5 1. 1e 1e999 0x10 1_0 'calm' '' \"angry\"".split(' '),
    'f32 flag mood target place high'.split(' '),
  ].flat(),
  '\n',
  '\r\n',
]
const ODD = [
  ...'\0\b\t\v\r\x1b\x7f\x85\xa0é\u0301\u200b\u200d\u2028\u2029\u202e\ufeff\uffff“’−×（٣变𝑥😀',
  '\ud800',
  '\udfff',
]

function validCode(programs, role) {
  if (role === 'act') return linesOf(programs.block(1, 2)).join(programs.pick(['\n', '; ', '\r\n']))
  return termText(role === 'check' ? programs.condition(3) : programs.term('number', 3))
}

/** Changes a few pieces, each a token or else a character. */
function mutated(programs, role, extras) {
  const { pick, random, some, chance } = programs
  const pieces = validCode(programs, role).match(chance(0.7) ? /\w+|'\w*'|[=!<>&|+-]+|\S|\s+/g : /./gs)
  some(1, 2, () =>
    pieces.splice(random() * pieces.length, pick([0, 1, 1]), ...some(0, 1, () => pick(pick([extras, pieces])))),
  )
  return pieces.join('')
}

const SOURCES = {
  'random tokens': ({ some, pick }) => some(0, 7, () => pick(TOKENS)).join(pick([' ', ' ', ''])),
  'mutated code': (programs, role) => mutated(programs, role, TOKENS),
  'odd characters': (programs, role) => mutated(programs, role, ODD),
}

/** Runs the tree that `make` gives, and returns the error if it is refused. */
function refusalOf(make) {
  const { behavior, spawn } = setup({ ...blackboardOf(createKeys()), bag: key.object() })
  const results = { tenth: ['number', 1], poke: ['number', 1], isOdd: ['boolean', true], note: [] }
  for (const [name, [returns, result]] of Object.entries(results))
    addFunctions(behavior, defineFunction(name, { params: ['number'], returns, call: () => result }))
  const refusal = thrownBy(() => spawn(make()))
  if (!refusal) behavior.tick(0.125)
  return refusal
}

function thrownBy(work) {
  try {
    work()
  } catch (error) {
    return error
  }
}

const IN_CODE = { check, act, expr: (code) => wait({ seconds: expr(code) }) }

/** The position in a message from code, as an index into the code. */
function indexIn(code, error) {
  expect(error, JSON.stringify(code)).toBeInstanceOf(PicketError)
  expect(error.message).toMatch(/line \d+, column \d+ of /)
  const [line, column] = error.message.match(/line (\d+), column (\d+) of /).slice(1)
  const lines = code.match(/[^\r\n]*(?:\r\n?|\n|$)/g)
  expect(column - 1, error.message).toBeLessThanOrEqual(lines[line - 1].length)
  return lines.slice(0, line - 1).join('').length + (column - 1)
}

/** For each UTF-16 unit, one of its spellings in JSON. Loading would normalize some characters if they were raw. */
function spellingsOf(code, { chance }) {
  return code.split('').map((unit) => {
    const isEscaped = chance(0.2) || unit > '~'
    return isEscaped ? `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}` : JSON.stringify(unit).slice(1, -1)
  })
}

function fileFor(role, { chance }) {
  const keys = { ...Object.fromEntries(Object.entries(KEYS).map(([name, { kind }]) => [name, kind])), bag: 'object' }
  const more = chance(0.5) ? { keys } : {}
  if (role === 'expr') return fileOf(node('wait', { seconds: { expr: '@' } }), more)
  return chance(0.5)
    ? fileOf(node(role, { code: '@' }), more)
    : fileOf(node('Own'), { ...more, leaves: { Own: { [role]: '@' } } })
}

test.each(Object.keys(SOURCES))(
  '%s give a result or a positioned error, in code and in a file',
  (source) => {
    const outcomes = new Set()
    for (let seed = seedOf(0); seed < seedOf(RUNS); seed++) {
      const programs = new Programs(seed)
      const role = programs.pick(Object.keys(IN_CODE))
      const code = SOURCES[source](programs, role)
      const inCode = refusalOf(() => IN_CODE[role](code))
      const spellings = spellingsOf(code, programs)
      const [before, after] = JSON.stringify(fileFor(role, programs)).split('@')
      const load = () => loadTree(before + spellings.join('') + after, { nodes: language })
      const inFile = refusalOf(load)
      outcomes.add(inCode === undefined)
      expect(inFile === undefined, `${JSON.stringify(code)}: ${inFile ?? inCode}`).toBe(inCode === undefined)
      if (!inCode) continue

      const index = indexIn(code, inCode)
      expect(inFile, JSON.stringify(code)).toBeInstanceOf(FileError)
      expect(inFile.message).not.toMatch(/[\p{Cc}\u2028\u2029]/u)
      const [{ line, column }] = inFile.faults
      const columnOf = (at) => before.length + spellings.slice(0, at).join('').length + 1
      expect(line).toBe(1)
      // Loading knows fewer types than attaching does, so it may come upon a later fault first.
      const isSyntax = thrownBy(() => defineTree('test', IN_CODE[role](code)))
      if (isSyntax || !thrownBy(load)) expect(column, inFile.message).toBe(columnOf(index))
      expect(
        Array.from({ length: code.length + 1 }, (_, at) => columnOf(at)),
        inFile.message,
      ).toContain(column)
    }
    expect(outcomes).toContain(false)
    if (source !== 'random tokens') expect(outcomes).toContain(true)
  },
  600_000,
)

test.each(['constructor', '__proto__', 'toString', 'globalThis', 'process', 'eval', 'Function'])(
  'code cannot reach %s',
  (name) => {
    const uses = [name, `${name}(1)`, `target.${name}`, `place.${name}`, `f32.${name}`, `Status.${name}`, `'a'.${name}`]
    for (const code of uses.flatMap((use) => [`let v = ${use}`, `${use} = 1`]))
      expect(refusalOf(() => act(code))?.message, code).toMatch(/line 1, column \d+/)
  },
)

test('no text of an expression reaches generated source', () => {
  const sources = []
  const construct = (real, args) => sources.push(args.join('\n')) && new real(...args)
  vi.stubGlobal('Function', new Proxy(Function, { construct }))
  const blackboard = {
    secretKey: key.f32(),
    secretEnum: key.enum(['calm', '*/secretOption`']),
    secretEntity: key.entity(),
  }
  const { behavior, spawn, run } = setup({
    ...blackboard,
    secretVector: { secretAxis: new Float32Array(4), y: [0, 0] },
  })
  const heard = []
  addFunctions(behavior, defineFunction('secretCall', { params: ['string'], call: (_, text) => heard.push(text) }))
  const code = `/* secretComment */ let secretVariable = secretParam + 0777.5000 // secretComment
    secretKey = secretVariable + secretVector.secretAxis; secretEnum = '*/secretOption\`'; secretCall('");secretText(')`
  const inner = defineTree('inner', { secretParam: param.number() }, () => act(code, 'secretName'))
  const file = fileOf(node('secretLeaf', { secretArgument: { expr: 'secretKey /* secretComment */' } }), {
    leaves: {
      secretLeaf: { params: { secretArgument: { type: 'number' } }, check: 'secretArgument != secretEntity.secretKey' },
    },
  })
  const tree = sequence(
    subtree(inner, { secretParam: expr('2 // secretComment') }),
    subtree(loadTree(file, { nodes: language })),
    wait({ seconds: expr('secretKey // secretComment') }),
  )
  const agent = spawn(tree)
  expect(run(agent)).toBe('R')
  expect([behavior.get(agent, 'secretKey'), heard]).toEqual([779.5, ['");secretText(']])
  expect(sources.join().includes('Math.fround')).toBe(backend === 'compiled')
  expect(sources.join()).not.toMatch(/secret|0777|\.5000/i)
})
