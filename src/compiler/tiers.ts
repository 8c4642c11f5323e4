import { type CompiledSource, compileSource } from './evaluate.js'
import { createFacades } from './facades.js'
import { generate, writeProgram } from './generate.js'
import { interpret } from './interpret.js'
import type { BackEnd, Banks, Executable, Machine, Program } from './machine.js'
import { Link } from './ops.js'
import { CROWD, FIRST_TREES, MAX_SHAPES } from './v8.js'

/**
 * The compiled back end of one world. V8 optimises each function separately, which pays off only for many agents.
 * So the first few trees get code of their own. A later tree shares code with those of the same shape (the same source
 * text) until it has `CROWD` agents. With `mayInterpret`, shapes beyond `MAX_SHAPES` are interpreted until then.
 */
export function createTiers(mayInterpret: boolean): BackEnd {
  const earlyTrees = new WeakSet<Banks>()
  const shapes = new Map<string, CompiledSource<Executable>>()
  const facadeOf = createFacades()
  let trees = 0
  let promotedAt = -1

  function share(program: Program, own: Machine): Executable {
    const resolve = <T>(value: T | Link<T>): T =>
      value instanceof Link && value.hasOwnAccessors
        ? (facadeOf(own.resolve(value) as object) as T)
        : own.resolve(value)
    const machine = { ...own, resolve }
    // Each tree's `constants` has a hidden class of its own, and shared code would meet them all.
    const { source, scope } = writeProgram(program, machine, machine.banks)
    let compiled = shapes.get(source)
    if (!compiled) {
      if (shapes.size >= MAX_SHAPES) {
        if (mayInterpret) return interpret(program, machine)
        shapes.delete(shapes.keys().next().value!)
      }
      compiled = compileSource(source, scope)
      shapes.set(source, compiled)
    }
    return compiled(scope)
  }

  return (program, machine) => {
    const { banks, clock } = machine
    if (earlyTrees.has(banks) || trees++ < FIRST_TREES) {
      earlyTrees.add(banks)
      return generate(program, machine)
    }
    return new Interim(share(program, machine), banks, () => {
      // One in a tick, so that a level with many crowds does not compile them all in one frame.
      if (promotedAt === clock.time) return undefined
      promotedAt = clock.time
      machine.onCrowd?.()
      return generate(program, machine)
    })
  }
}

/** Runs shared code until it is promoted. It is one flat object, since with many trees each pointer is a cache miss. */
class Interim implements Executable {
  readonly isInterim = true
  private run: Executable['tick']
  private stop: Executable['abort']
  private promote: (() => Executable | undefined) | undefined
  private readonly banks: Banks

  constructor(shared: Executable, banks: Banks, promote: () => Executable | undefined) {
    this.run = shared.batch ?? shared.tick
    this.stop = shared.abort
    this.banks = banks
    this.promote = promote
  }

  tick(first: number, end: number, dt: number): void {
    if (end >= CROWD) this.tryPromoting()
    this.run(first, end, dt)
  }

  /** It promotes too, since a parameter's expression is compiled as a program that has only an `abort`. */
  readonly abort = (): void => {
    if (this.banks.count >= CROWD) this.tryPromoting()
    this.stop()
  }

  private tryPromoting(): void {
    const own = this.promote?.()
    if (!own) return
    this.promote = undefined
    this.run = own.tick
    this.stop = own.abort
  }
}
