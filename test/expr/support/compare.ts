// Runs one random tree twice: as a file with expressions, and with leaves in code that call the plain evaluator.
import { isDeepStrictEqual } from 'node:util'
import { addEntity, removeEntity } from 'bitecs'
import { expect } from 'vitest'
import * as language from '../../../src/expr/index.js'
import { loadTree } from '../../../src/formats/index.js'
import { action, condition, defineTree, effect } from '../../../src/index.js'
import { letterOf, STOCK_NODES, setup } from '../../support/harness.js'
import { Evaluator } from './evaluator.js'
import { blackboardOf, createKeys, KEYS, load, store } from './keys.js'
import { linesOf, termText } from './programs.js'

const { addFunctions, defineFunction } = language
const SIGNATURES = { tenth: 'number', poke: 'number', isOdd: 'boolean', note: undefined }

/** A game's functions. `poke` writes a key behind the expression's back. */
function functionsOf(log, poke) {
  const logged = (name, work) => (entity, x) => {
    log.push([name, entity, x])
    return work(x, entity)
  }
  return {
    tenth: logged('tenth', (x) => (Number.isFinite(x) ? x / 10 : 0.1)),
    poke: logged('poke', (x, entity) => poke(entity, x) ?? 0.3),
    isOdd: logged('isOdd', (x) => x % 2 === 1),
    note: logged('note', () => {}),
  }
}

/** The spec as a tree file. A leaf with parameters goes under `leaves` or into a subtree, and a write stays code. */
function fileOf(spec, declaresKeys) {
  const [leaves, subtrees, writes] = [{}, {}, []]
  const argument = (given) => (given.term ? { expr: termText(given.term) } : given)
  const mapped = (object, map) => Object.fromEntries(Object.entries(object).map(([name, value]) => [name, map(value)]))
  let count = 0
  const nodeOf = ({ type, params = {}, children = [], code, declared, isSubtree, key, value }) => {
    const name = `Leaf${count++}`
    if (type === 'write') {
      writes.push(effect(name, (bb) => void Reflect.set(bb, key, value)))
      return { type: name }
    }
    if (!code) return { type, params: mapped(params, argument), children: children.map(nodeOf) }
    const text = type === 'act' ? linesOf(code) : termText(code)
    const inline = { type, params: { code: text } }
    if (!declared) return inline
    if (isSubtree) subtrees[name] = { params: declared, root: inline }
    else leaves[name] = { params: declared, [type]: text }
    return { ...(isSubtree ? { type: 'subtree', tree: name } : { type: name }), params: mapped(params, argument) }
  }
  const keys = declaresKeys ? mapped(KEYS, ({ kind }) => kind) : undefined
  return { file: { version: 1, root: nodeOf(spec), leaves, subtrees, keys }, writes }
}

function plainTree({ type, params = {}, children = [], code, key, value }, game) {
  const evaluator = (bb) => new Evaluator(game, bb, params)
  if (type === 'check') return condition('check', (bb) => evaluator(bb).check(code))()
  if (type === 'act') return action('act', (bb) => evaluator(bb).act(code))()
  if (type === 'write') return effect('write', (bb) => store(game.keys[key], bb.entity, value))()
  if (type === 'setKey') return effect('set', (bb) => store(game.keys[params.key], bb.entity, params.to))()
  return STOCK_NODES.get(type)(params, ...children.map((child) => plainTree(child, game)))
}

/** Fails unless keys, statuses, calls and random streams are the same, bit for bit, after every tick. */
export function expectAgreement(spec, programs, label) {
  const [realKeys, keys, realLog, plainLog] = [createKeys(), createKeys(), [], []]
  const [real, plain] = [setup(blackboardOf(realKeys)), setup()]
  const poked = programs.key('number')
  const realFunctions = functionsOf(realLog, (entity, x) => real.behavior.set(entity, poked, x))
  for (const [name, returns] of Object.entries(SIGNATURES)) {
    const call = (bb, x) => realFunctions[name](bb.entity, x)
    addFunctions(real.behavior, defineFunction(name, { params: ['number'], returns, call }))
  }
  const game = { keys, functions: functionsOf(plainLog, (entity, x) => store(keys[poked], entity, x)) }
  const { file, writes } = fileOf(spec, programs.chance(0.3))
  const context = `${label}: ${JSON.stringify({ ...file, keys: undefined })}`
  const spawnAll = ({ spawn }, tree) => [0, 1, 2].map(() => spawn(tree))
  try {
    spawnAll(real, loadTree(file, { nodes: { ...language, ...writes } }))
  } catch (error) {
    throw new Error(`${error.message}\n${context}`, { cause: error })
  }
  const agents = spawnAll(plain, defineTree('plain', plainTree(spec, game)))
  game.agents = agents
  const [treeless, doomed] = [addEntity(real.world), addEntity(real.world)]
  let entities = [...agents, treeless, doomed]

  const scramble = (names) => {
    for (const name of names) {
      for (const entity of keys[name].type ? agents : entities) {
        const value = programs.valueFor(keys[name], entities)
        store(keys[name], entity, value)
        if (keys[name].type) real.behavior.set(entity, name, value)
        else store(realKeys[name], entity, value)
      }
    }
  }
  const stateOf = ({ behavior }, log, get) => ({
    log: log.splice(0),
    agents: agents.map((entity) => ({
      status: letterOf(behavior.statusOf(entity)),
      ...Object.fromEntries(Object.keys(keys).map((name) => [name, get(entity, name)])),
    })),
  })
  const tick = (dt) => {
    for (const { behavior } of [real, plain]) behavior.tick(dt)
    const found = stateOf(real, realLog, (entity, name) => real.behavior.get(entity, name))
    const wanted = stateOf(plain, plainLog, (entity, name) => load(keys[name], entity))
    if (!isDeepStrictEqual(found, wanted)) expect(found, context).toStrictEqual(wanted)
  }

  scramble(Object.keys(keys))
  for (let i = 0; i < 6; i++) {
    tick(programs.pick([0.1, 0.125, 1 / 60, 0]))
    scramble(programs.keys.filter(() => programs.chance(0.4)))
    if (i !== 3) continue
    removeEntity(real.world, doomed)
    entities = entities.slice(0, -1)
    for (const { arrays } of [keys.target, keys.friend]) arrays[0] = arrays[0].map((id) => (id === doomed ? null : id))
  }
  // The next draw tells whether both took as many.
  for (const [{ behavior }, log] of [
    [real, realLog],
    [plain, plainLog],
  ]) {
    const draw = defineTree('draw', effect('Draw', (bb) => void log.push(bb.random()))())
    behavior.replace(behavior.treeOf(agents[0]), draw)
  }
  tick(0)
}
