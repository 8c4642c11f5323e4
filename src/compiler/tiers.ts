import { compileScript, type Script } from './evaluate.js'
import { createFacades } from './facades.js'
import { generate, writeProgram } from './generate.js'
import { interpret } from './interpret.js'
import type { BackEnd, Banks, Executable, Machine, Program } from './machine.js'
import { Link } from './ops.js'
import { CROWD, FIRST_TREES, MAX_SHAPES } from './v8.js'

/**
 * The compiled back end of one world. V8 warms up and optimises each piece of code apart, which only many agents repay.
 * So the first few trees get code of their own, and a later one shares that of its shape until it has a crowd.
 * With `mayInterpret`, the shapes past `MAX_SHAPES` wait in the interpreter.
 */
export function createTiers(mayInterpret: boolean): BackEnd {
  const first = new WeakSet<Banks>()
  const shapes = new Map<string, Script<Executable>>()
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
    let script = shapes.get(source)
    if (!script) {
      if (shapes.size >= MAX_SHAPES) {
        if (mayInterpret) return interpret(program, machine)
        shapes.delete(shapes.keys().next().value!)
      }
      script = compileScript(source, scope)
      shapes.set(source, script)
    }
    return script(scope)
  }

  return (program, machine) => {
    const { banks, clock } = machine
    if (first.has(banks) || trees++ < FIRST_TREES) {
      first.add(banks)
      return generate(program, machine)
    }
    let code = share(program, machine)
    let isShared = true
    const current = (rows: number): Executable => {
      // One in a tick, so that a level with many crowds does not compile them all in one frame.
      if (isShared && rows >= CROWD && promotedAt !== clock.time) {
        promotedAt = clock.time
        isShared = false
        code = generate(program, machine)
        machine.onCrowd?.()
      }
      return code
    }
    return {
      tick: (from, end, dt) => current(end).tick(from, end, dt),
      abort: () => current(banks.count).abort(),
      isInterim: true,
    }
  }
}
