import { describe } from '../core/errors.js'
import * as is from '../core/validate.js'
import { loadJson } from '../formats/index.js'
import { action, condition, type Leaf, param, Status } from '../index.js'

/** The one agent of a dry run. */
export const ENTITY = 0
export const LOOP_HINT = 'a repeat or retry with "times" loops within one tick unless its child is Running'

/** Each call is kept until its tick is printed, so a long loop would fill the memory. */
const MAX_CALLS_PER_TICK = 1_000_000
const STATUS_OF = { S: Status.Success, F: Status.Failure, R: Status.Running }

export interface Mock {
  readonly kind: 'action' | 'condition' | 'fact'
  readonly script: string
}

function mockRule(name: string): is.Rule<Mock> {
  const kind = { ...is.oneOf(['action', 'condition', 'fact']), noun: `the kind of ${describe(name)}` }
  return is.choose(is.record({ kind }), (mock) => {
    const [pattern, letters] = mock.kind === 'action' ? [/^[SFR]+$/, 'S, F and R'] : [/^[SF]+$/, 'S and F']
    const accepts = (script: unknown): boolean => typeof script === 'string' && pattern.test(script)
    const script = { expects: `a string of ${letters}`, accepts, noun: `the script of ${describe(name)}` }
    return is.record<Mock>({ kind, script })
  })
}

export function readMocks(bytes: Uint8Array, file: string): Map<string, Mock> {
  const rule = { ...is.mapOf(mockRule), expects: 'an object that maps leaf names to {kind, script}', noun: 'it' }
  const mocks = is.validate(rule, loadJson(bytes, { file }), (cause, path) => {
    throw new Error(cause.endsWith('is missing') ? `${cause} from ${describe(path[0])}` : cause)
  })
  return new Map(Object.entries(mocks!))
}

/** Runs the mock leaves, and records their calls and aborts in each tick. */
export class MockRunner {
  calls: string[] = []
  aborts: string[] = []
  /** A column for each fact, which makes facts event-driven, so that they can serve under any observer. */
  readonly facts: Record<string, boolean[]> = {}
  private readonly mocks: ReadonlyMap<string, Mock>
  private readonly positions = new Map<string, number>()

  constructor(mocks: ReadonlyMap<string, Mock>) {
    this.mocks = mocks
    for (const [name, { kind }] of mocks) if (kind === 'fact') this.facts[factKey(name)] = []
  }

  startTick(tick: number): void {
    this.calls = []
    this.aborts = []
    for (const [name, { kind, script }] of this.mocks) {
      if (kind === 'fact') this.facts[factKey(name)]![ENTITY] = script[tick % script.length] === 'S'
    }
  }

  /** As a script's global: a status from an action, and true or false from the others. */
  asFunction(name: string): () => unknown {
    const { kind, script } = this.mocks.get(name)!
    return () => {
      if (kind === 'fact') return this.facts[factKey(name)]![ENTITY]
      const position = this.positions.get(name) ?? 0
      this.positions.set(name, position + 1)
      if (this.calls.push(name) > MAX_CALLS_PER_TICK)
        throw new Error(`one tick made more than ${MAX_CALLS_PER_TICK} calls; ${LOOP_HINT}`)
      const letter = script[position % script.length] as keyof typeof STATUS_OF
      return kind === 'condition' ? letter === 'S' : STATUS_OF[letter]
    }
  }

  /** As a node that accepts, and ignores, the given parameters. */
  asNode(name: string, nodeName: string, paramNames: Iterable<string>): Leaf {
    const { kind } = this.mocks.get(name)!
    const play = this.asFunction(name)
    const params = Object.fromEntries([...paramNames].map((given) => [given, param.any({ default: null })]))
    const exit = (_: unknown, cause: string): void => void (cause === 'aborted' && this.aborts.push(name))
    const watches = kind === 'fact' ? [factKey(name)] : undefined
    const leaf =
      kind === 'action'
        ? action(nodeName, { params, tick: play as () => Status, exit })
        : condition<Record<string, unknown>, typeof params>(nodeName, { params, check: play as () => boolean, watches })
    return leaf as unknown as Leaf
  }
}

const factKey = (name: string): string => `fact ${name}`
