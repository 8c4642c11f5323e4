import type { Accessor } from '../compiler/accessors.js'
import type { Bindings } from '../compiler/arguments.js'
import { interpretBlock } from '../compiler/interpret.js'
import { type Block, type Expr, type Link, result, type Slot, STATUS, set } from '../compiler/ops.js'
import { type BoundExpression, type Scope, temp } from '../compiler/scope.js'
import * as Opcode from '../compiler/typed/opcodes.js'
import { watch } from '../compiler/watch.js'
import { link } from '../compiler/world.js'
import { describe, PicketError } from '../core/errors.js'
import { isEventDriven } from '../core/node.js'
import type { Expression, Param } from '../core/params.js'
import type { Located } from '../formats/located.js'
import type { Runtime } from '../runtime/runtime.js'
import type { SystemKey } from '../system/keys.js'
import { addExplainer } from './explain.js'
import { PendingRead } from './hoist.js'
import { ParsedCode, reportingFaults } from './parsed-code.js'
import { addPasses } from './passes.js'
import { Arithmetic } from './translate/arithmetic.js'
import { namesOf } from './translate/names.js'
import { type ShownValue, TermTranslator } from './translate/terms.js'
import { Unit } from './translate/unit.js'
import { scalar, type Value } from './translate/values.js'
import { pollInstead } from './watching.js'

/** The largest single-precision number. No parameter takes an infinity. */
const LARGEST = 3.4028234663852886e38

/** A number parameter that is worked out for each agent, whenever the node reads it: `wait({ seconds: expr('1 + random()') })`. */
export function expr(code: string): Expression {
  if (typeof code !== 'string') throw new PicketError(`expr takes the text of an expression, got ${describe(code)}`)
  return new ParamExpression(code)
}

function faultAs(name: string, spec: Param): string | undefined {
  if (spec.schema.type !== 'number' && spec.schema.type !== 'integer')
    return `"${name}" cannot be an expression, which is only for a parameter that takes a number`
  return spec.keyKinds.length > 0 ? undefined : `"${name}" takes a constant, not an expression`
}

/** Its only field is `expr`, so it is written to a file, hashed and compared as `{ "expr": "…" }`. */
export class ParamExpression implements Expression {
  readonly expr: string
  readonly #parsed: ParsedCode

  constructor(code: string, origin?: Located) {
    this.expr = code
    this.#parsed = new ParsedCode(code, false, origin)
    Object.freeze(this)
  }

  get parsed(): ParsedCode {
    return this.#parsed
  }

  faultAs(name: string, spec: Param): string | undefined {
    return faultAs(name, spec) ?? this.parsed.syntaxFault
  }

  bind(scope: Scope, name: string): Expression {
    const names = namesOf(scope.bindings, scope.aliases, scope.tree.keys)
    return new BoundParamExpression(scope, name, this.parsed, (unit, shown) => {
      const terms = new TermTranslator(unit, names)
      const value = terms.number(this.parsed)
      shown?.push(...terms.shown)
      return value
    })
  }
}

type Translate = (unit: Unit, shown?: ShownValue[]) => Value

/** An expression as one node's argument. A subtree binds it again for each node that it hands it to. */
class BoundParamExpression implements BoundExpression {
  readonly expr: string
  readonly accessor: Link<Accessor> = this.linkAccessor()
  private readonly scope: Scope
  private readonly name: string
  private readonly parsed: ParsedCode
  private readonly translate: Translate
  private lowered: { readonly unit: Unit; readonly read: PendingRead } | undefined

  constructor(scope: Scope, name: string, parsed: ParsedCode, translate: Translate) {
    this.expr = parsed.text
    this.scope = scope
    this.name = name
    this.parsed = parsed
    this.translate = translate
    // A subtree only passes it on, and a file's leaf inlines it, so neither needs code for it.
    if (!scope.node.type.body && !scope.node.type.code) this.lower()
  }

  faultAs(name: string, spec: Param): string | undefined {
    return faultAs(name, spec)
  }

  bind(scope: Scope, name: string): Expression {
    return new BoundParamExpression(scope, name, this.parsed, (unit, shown) =>
      unit.withinLimits(() => this.valueIn(unit, shown)),
    )
  }

  /** The nearest value that the parameter accepts, with NaN as 0. */
  valueIn(unit: Unit, shown?: ShownValue[]): Value {
    const { parts, isWide } = this.translate(unit, shown)
    const { type, minimum = -LARGEST, maximum = LARGEST } = this.scope.node.type.params[this.name]!.schema
    const [low, high] = [minimum, maximum] as [number, number]
    const part = parts[0]!
    // A bound that single precision cannot hold would be rounded, perhaps to outside the range.
    const math = new Arithmetic(unit.emitter, part.type === 'f64' || [low, high].some((x) => Math.fround(x) !== x))
    const number = math.select(math.compare(Opcode.Equal, part, part), part, 0)
    if (type !== 'integer') return scalar('number', math.clamp(number, low, high), isWide)
    return scalar('number', math.clamp(math.op(Opcode.Floor, number), Math.ceil(low), Math.floor(high)), isWide)
  }

  read(): Expr {
    addPasses(this.scope.tree)
    return this.lower().read
  }

  private linkAccessor(): Link<Accessor> {
    return link((world) => {
      const { backEnd, scheduler } = world.runtime as Runtime
      const { cursor, banks } = world
      const { code, result: slot } = this.lower().read
      // A function that throws fails the leaf that read the parameter.
      const machine = { ...world, fault: rethrow }
      const { abort: run } = backEnd({ tick: [], abort: code, skipsSleepers: false, calls: 0 }, machine)
      let traced: (() => void) | undefined
      return {
        get() {
          const wasHalted = cursor.halted
          cursor.halted = false
          if (scheduler.tracer?.watches(cursor.entity)) {
            traced ??= interpretBlock(code, machine)
            traced()
          } else run()
          cursor.halted ||= wasHalted
          return banks.temps[slot.index]
        },
        set: () => this.refuseWrite(),
      }
    })
  }

  asKey(params: Bindings): SystemKey {
    const { name } = this
    const held = new Float64Array(1)
    const get = (): number => params[name] as number
    const column = {
      get array() {
        held[0] = get()
        return held
      },
    }
    return {
      name,
      kind: 'number',
      isShared: true,
      columns: [column],
      get,
      set: () => this.refuseWrite(),
    } as unknown as SystemKey
  }

  watch(answer: Slot): Block {
    const { scope } = this
    const { keysRead, isVolatile } = this.lower().unit
    const keys = [...keysRead].map(({ name }) => ({ key: name }))
    if (!isVolatile) return watch(scope, answer, keys)
    return [set(answer, 0), isEventDriven(scope.node) ? pollInstead(scope) : scope.stayAwake]
  }

  private refuseWrite(): never {
    throw new PicketError(`"${this.name}" is an expression, and cannot be written`)
  }

  private lower(): NonNullable<BoundParamExpression['lowered']> {
    const { scope, parsed, name } = this
    this.lowered ??= reportingFaults(scope, parsed, () => {
      const unit = new Unit(scope)
      const shown: ShownValue[] = []
      const value = this.valueIn(unit, shown)
      const [into, status] = [temp(scope), unit.hasCalls ? temp(scope) : undefined]
      const work = [unit.emitter.blockOf(), set(into, value.parts[0]!)]
      const text = `${name}: ${parsed.text} =`
      const shifted = shown.map((each) => ({ ...each, end: each.end + name.length + 2 }))
      addExplainer(scope, unit.emitter, text, [
        ...shifted,
        { end: text.length, value, path: [], returns: [], isResult: true },
      ])
      // The node may be holding a child's result, which a function that answers true or false would overwrite.
      return { unit, read: new PendingRead(status ? [set(status, STATUS), work, result(status)] : work, into) }
    })
    return this.lowered
  }
}

function rethrow(_: number, thrown: unknown): never {
  throw thrown
}
