import { own } from '../../core/data.js'
import type { AnyNode, NodeType, Tree } from '../../core/node.js'
import { isExpression, isParamRef, keyKindOf, keyNamedBy, type ParamSpecs } from '../../core/params.js'
import type { ExprFunction, ResultType } from '../functions.js'
import { isCode, ParsedCode } from '../parsed-code.js'
import { XYZ } from '../translate/values.js'
import { builtInKindOf, type Calls, Inference, type LocalNames } from './inference.js'
import { type Guess, guessOf, TypeVariable } from './type-variable.js'

export interface Signature extends Pick<ExprFunction, 'params' | 'returns'> {
  readonly required: number
}

/** What a tree's expressions need of a game. */
export interface Usage {
  readonly hasCode: boolean
  /** The keys that they name. A vector has all its axes. */
  readonly keys: ReadonlyMap<string, Readonly<Guess>>
  /** Every name that an enum may hold. */
  readonly enumNames: readonly string[]
  /** The functions that they call, less those that are built in. */
  readonly functions: ReadonlyMap<string, Signature>
}

/** A key of this name would hide one of the language's own. */
export function isConstantName(name: string): boolean {
  return builtInKindOf(name) !== undefined
}

/** `values` are those that keys will be given, which tell their types too. */
export function inferUsage(
  tree: Tree<never>,
  functions: readonly ExprFunction[] = [],
  values: readonly (readonly [key: string, value: unknown])[] = [],
): Usage {
  const walk = new TreeWalk(new Inference(functions))
  const { inference } = walk
  walk.tree(tree)
  // A number says little, since it may be an entity's id.
  for (const [name, value] of values) if (typeof value !== 'number') inference.key(name).merge(walk.constant(value))
  inference.finish()
  return {
    hasCode: walk.hasCode,
    keys: new Map([...inference.used].map((name) => [name, withAllAxes(inference.key(name).guess)])),
    enumNames: [...inference.enumNames],
    functions: new Map([...inference.calls].map(([name, calls]) => [name, signatureOf(calls)])),
  }
}

function withAllAxes(guess: Readonly<Guess>): Guess {
  const { kind, axes = [], size = Math.max(axes.length, 2) } = guess
  if (kind !== 'vector') return guess
  return { kind, axes: [...new Set([...axes, ...XYZ])].slice(0, Math.max(size, axes.length)).sort() }
}

function signatureOf({ params, result, required, use }: Calls): Signature {
  const typeOf = ({ guess }: TypeVariable): Signature['params'][number] => {
    const { kind = 'number', axes } = withAllAxes(guess)
    if (kind === 'vector') return axes!.length === 2 ? 'vec2' : 'vec3'
    return kind === 'enum' ? 'string' : kind === 'status' ? 'number' : kind
  }
  const type = result.guess.kind ? typeOf(result) : { statement: undefined, condition: 'boolean', value: 'number' }[use]
  return { params: params.map(typeOf), required, returns: type === 'string' ? 'number' : (type as ResultType) }
}

/** Feeds the inference with each expression of a tree, and with the kinds of keys that its nodes' parameters need. */
class TreeWalk {
  readonly inference: Inference
  hasCode = false
  /** The parameters of each subtree and of each leaf that a file defines. Their code is walked once. */
  private readonly params = new Map<Tree<never> | NodeType, LocalNames>()

  constructor(inference: Inference) {
    this.inference = inference
  }

  tree(tree: Tree<never>): LocalNames {
    return this.once(tree, (names) => {
      for (const [name, kind] of Object.entries(tree.keys ?? {})) this.inference.key(name).require(kind)
      this.node(tree.root, names)
    })
  }

  constant(value: unknown): TypeVariable {
    if (typeof value === 'string') this.inference.enumNames.add(value)
    return new TypeVariable(guessOf(value))
  }

  private once(owner: Tree<never> | NodeType, walk: (names: LocalNames) => void): LocalNames {
    if (!this.params.has(owner)) {
      this.params.set(owner, this.declared(owner.params))
      walk(this.params.get(owner)!)
    }
    return this.params.get(owner)!
  }

  private declared(specs: ParamSpecs): LocalNames {
    return new Map(Object.entries(specs).map(([name, spec]) => [name, TypeVariable.named(keyKindOf(spec))]))
  }

  private node(node: AnyNode, outer: LocalNames): void {
    const { type, params, children } = node
    const bindings = Object.entries(type.locals?.(node) ?? {}).map(
      ([name, kind]) => [name, TypeVariable.named(kind)] as const,
    )
    const names = type.locals ? new Map([...outer, ...bindings]) : outer
    if (type.language) this.code(params.code, type.kind === 'action', names)
    else this.arguments(node, names)
    for (const child of children) this.node(child, names)
  }

  private arguments({ type, params }: AnyNode, names: LocalNames): void {
    const { inference } = this
    const { body, code } = type
    const inner = body
      ? this.tree(body)
      : code && this.once(type, (declared) => this.code(code.act ?? code.check, 'act' in code, declared))
    // Both parameters of these have one type.
    const common = type.name === 'setKey' || type.name === 'compare' ? new TypeVariable() : undefined
    for (const [name, spec] of Object.entries(type.params)) {
      const given = own(params, name) ?? spec.default
      const key = keyNamedBy(spec, given)
      const isExact = spec.keyKinds.length === 1
      const wanted = inner?.get(name) ?? common ?? TypeVariable.named(isExact ? keyKindOf(spec) : undefined)
      if (isExpression(given)) this.code(given.expr, false, names, 'value')?.require('number')
      else if (key !== undefined) {
        wanted.merge(names.get(key) ?? inference.key(key))
        if (code) inference.used.add(key)
      } else if (isParamRef(given)) wanted.merge(names.get(given.param) ?? wanted)
      else if (given !== undefined && (inner || (common && name === 'to'))) wanted.merge(this.constant(given))
    }
  }

  private code(
    code: unknown,
    isAct: boolean,
    names: LocalNames,
    use: Calls['use'] = 'condition',
  ): TypeVariable | undefined {
    if (!isCode(code)) return undefined
    this.hasCode = true
    const { body, term } = new ParsedCode(code, isAct)
    this.inference.statement(body, names)
    return term && this.inference.term(term, names, use)
  }
}
