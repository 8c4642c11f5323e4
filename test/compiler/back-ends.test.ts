import { afterEach, expect, test, vi } from 'vitest'
import * as p from '../../src/index.js'

const { createBehaviorEngine, defineTree, key, param, Status } = p

afterEach(() => vi.unstubAllGlobals())

const onNewFunction = (construct) => vi.stubGlobal('Function', new Proxy(Function, { construct }))

/** Runs a tree in which every name and constant is `text`, and returns what its leaf received. */
function playWith(text, options = {}) {
  const blackboard = { [text]: key.enum(['', text]), group: { [text]: [7] } }
  const engine = createBehaviorEngine({ blackboard, ...options })
  let received: unknown
  const leaf = p.action(text, {
    params: { [text]: param.string(), bound: param.string() },
    memory: { [text]: key.u8(5) },
    tick(bb, params, memory) {
      received = [bb[text], bb.group[text], params[text], params.bound, memory[text]]
      return Status.Success
    },
  })
  const steps = p.sequence(
    p.waitForEvent({ event: text }),
    p.setKey({ key: text, to: text }),
    p.when(
      { restartOnChange: true },
      p.compare({ key: text, to: text }),
      leaf({ [text]: text, bound: p.fromKey(text) }),
    ),
  )
  engine.attach(0, defineTree(text, p.timeLimit({ seconds: 86421 }, steps)))
  engine.send(0, text)
  engine.tick(1)
  expect(received).toEqual([text, 7, text, text, 5])
  return engine
}

test('trees are compiled by default', () => {
  expect(playWith('plain').backend).toBe('compiled')
})

test('where new Function is forbidden they are interpreted, unless compiling was asked for', () => {
  onNewFunction(() => {
    throw new EvalError('forbidden')
  })
  expect(playWith('plain').backend).toBe('interpreted')
  expect(() => playWith('plain', { backend: 'compiled' })).toThrow('needs new Function')
})

test('asking for the interpreter never tries new Function, which a page would report as a violation', () => {
  const construct = vi.fn(Reflect.construct)
  onNewFunction(construct)
  playWith('plain', { backend: 'interpreted' })
  expect(construct).not.toHaveBeenCalled()
})

test('no name or constant of a tree appears in generated code', () => {
  const sources: string[] = []
  onNewFunction((target, args) => {
    // The last line is a random comment, whose digits could be anything.
    sources.push(args.join().replace(/\n\/\/ [\d.e-]+$/, ''))
    return new target(...args)
  })
  playWith('Marker\'"`*/\n\\ }')
  expect(sources.length).toBeGreaterThan(1)
  expect(sources.join()).not.toMatch(/Marker|86421/)
})
