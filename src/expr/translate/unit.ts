import { once, type Scope } from '../../compiler/scope.js'
import { Emitter } from '../../compiler/typed/emitter.js'
import type { Runtime } from '../../runtime/runtime.js'
import type { KeySpec } from '../../state/key.js'
import { type GameFunction, gameFunctionsOf } from '../functions.js'
import { fail } from '../syntax/fault.js'
import { MAX_DEPTH } from '../syntax/parse.js'

/** Limits on terms plus instructions, which bound the time to attach. A parameter's expression counts at each use. */
const MAX_SIZE = 8000
const MAX_SIZE_IN_TREE = 200_000

/** One expression while it is translated, with those that it inlines. */
export class Unit {
  readonly emitter: Emitter
  /** Absent while a file is only being checked. */
  readonly scope: Scope | undefined
  /** The agent's own keys that it reads. */
  readonly keysRead: Set<KeySpec> = new Set()
  /** Its value can change while those keys do not. */
  isVolatile = false
  hasCalls = false
  /** The game's functions, if they are known. */
  readonly functions: ReadonlyMap<string, GameFunction> | undefined
  private readonly inTree: { units: number; size: number }
  private terms = 0
  private counted = 0
  private depth = 0

  constructor(scope: Scope | undefined, functions?: Unit['functions']) {
    this.functions = scope ? once(scope, 'functions', () => gameFunctionsOf(scope.tree.runtime as Runtime)) : functions
    const fresh = { units: 0, size: 0 }
    this.scope = scope
    this.inTree = scope ? once(scope, 'expressions', () => fresh) : fresh
    this.emitter = new Emitter(this.inTree.units++)
  }

  /** Translates one term or statement, within the limits. */
  withinLimits<T>(work: () => T): T {
    if (++this.depth > 2 * MAX_DEPTH) fail('the code is too deep, counting the expressions in its parameters')
    const result = work()
    this.depth--
    const size = ++this.terms + this.emitter.initial.length
    this.inTree.size += size - this.counted
    this.counted = size
    if (size > MAX_SIZE) fail(`the code takes more than ${MAX_SIZE} operations`)
    if (this.inTree.size > MAX_SIZE_IN_TREE)
      fail(`the tree's expressions take more than ${MAX_SIZE_IN_TREE} operations, counting subtrees`)
    return result
  }

  /** The code reads more than its agent's keys, so it must be polled, and cannot run on a worker thread. */
  dependOnWorld(): void {
    this.isVolatile = true
    if (this.scope) this.scope.tree.mainThreadOnly ??= this.scope.place
  }
}
