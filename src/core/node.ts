import { frozenCopy, isRecord, type Simplify } from './data.js'
import type { KeyKind } from './keys.js'
import type { Expression, KeyName, KeyRef, ParamRef, ParamSpecs } from './params.js'

/** All that loaders, checkers and editors know of a kind of node. */
export interface NodeType {
  readonly name: string
  /** A decorator passes control to its last child. */
  readonly kind: 'action' | 'condition' | 'composite' | 'decorator'
  readonly params: ParamSpecs
  /** What each child is for, or `many` for one or more, or `any` for none too. */
  readonly children: readonly string[] | 'many' | 'any'
  /** The tree that runs in this node's place. */
  readonly body?: Tree<never>
  /** @internal With only conditions below it, it is a condition itself. */
  readonly logical?: boolean
  /** @internal It ranks its child for a utility selector. */
  readonly scores?: boolean
  /** @internal It can be running with nothing to do, so that its agent may sleep. */
  readonly waits?: boolean | ((node: AnyNode) => boolean)
  /** @internal What it is to a state tree, if it is not a plain task or condition. */
  readonly role?: string
  /** @internal Keys that must exist before a tree with this node is attached. */
  readonly needs?: readonly string[]
  /** @internal For an event-driven condition: every key that it reads, besides those in its parameters. */
  readonly watches?: readonly string[]
  /** @internal True for a node of this type that reads more than keys, and so is not event-driven after all. */
  polls?(node: AnyNode): boolean
  /** @internal For `check` and `act`: the `Language` with which the loader reads expressions. */
  readonly language?: object
  /** @internal For a leaf that a file defines: its `check` or its `act`. */
  readonly code?: Readonly<Record<string, unknown>>
  /** @internal Keys of its own, which the parameters of nodes below it can name. They hide the game's. */
  locals?(node: AnyNode): Readonly<Record<string, KeyKind>>
  /** @internal */
  label?(node: AnyNode): string
  /** @internal A fault beyond the parameters' types and the count of children. */
  check?(node: AnyNode, place: Place): string | undefined
}

/** One node of a tree. `B` is what its leaves need of the blackboard. */
export interface TreeNode<B = unknown> {
  readonly type: NodeType
  readonly params: Readonly<Record<string, unknown>>
  readonly children: readonly AnyNode[]
  /** For the type checker only. */
  readonly blackboard?: (blackboard: B) => void
}

export type AnyNode = TreeNode<never>

/** A node's position in a tree. One node object may be used at many positions. */
export interface Place {
  readonly node: AnyNode
  /** The parent's place, or at the root the tree's name. */
  readonly above: Place | string
  readonly index: number
}

/** A checked, immutable tree, for any number of agents and worlds. `P` is its parameters as a subtree. */
export interface Tree<B = unknown, P = unknown> {
  readonly name: string
  readonly root: TreeNode<B>
  readonly params: ParamSpecs
  /** @internal The keys that its file declares. */
  readonly keys?: Readonly<Record<string, KeyKind>>
  /** @internal Refuses a blackboard that lacks one of them. */
  checkKeys?(blackboard: ReadonlyMap<string, { readonly kind: KeyKind }>): void
  /** Nodes, with subtrees expanded. */
  readonly size: number
  /** @internal */
  readonly depth: number
  /** For the type checker only. */
  readonly given?: P
}

export type Arguments<P> = {
  readonly [K in keyof P]: NonNullable<P[K]> extends KeyName<unknown>
    ? string | ParamRef
    : unknown extends P[K]
      ? unknown
      : P[K] | KeyRef | ParamRef<P[K]> | (number extends P[K] ? Expression : never)
}

type Literal<Name> = Name extends string ? (string extends Name ? never : Name) : never
type KeyNamed<Argument, Wanted> =
  Argument extends KeyRef<infer Name> ? Literal<Name> : Wanted extends KeyName<unknown> ? Literal<Argument> : never
type Held<Wanted> = unknown extends Wanted ? unknown : Wanted extends KeyName<infer T> ? T : NonNullable<Wanted>
/** The keys that arguments name, with the types that their parameters want. */
export type KeysIn<P, A> = Simplify<{ [K in keyof A & keyof P as KeyNamed<A[K], P[K]>]: Held<P[K]> }>
/** With a stray name it falls back to the plain type, for which the compiler suggests the right one. */
export type Exactly<P, A> = [Exclude<keyof A, keyof P>] extends [never] ? A : Arguments<P>
export type NeedsOf<C extends readonly AnyNode[]> = [C[number]] extends [never]
  ? unknown
  : [C[number]] extends [TreeNode<infer B>]
    ? B
    : never

type WithParams<P, Children extends AnyNode[], B> = <const A extends Arguments<P>, C extends Children>(
  params: Exactly<P, A>,
  ...children: C
) => TreeNode<B & KeysIn<P, A> & NeedsOf<C>>
type WithoutParams<Children extends AnyNode[], B> = <C extends Children>(...children: C) => TreeNode<B & NeedsOf<C>>

/** Makes nodes of one type: parameters first, where there are any, then children. */
export type Builder<P, Children extends AnyNode[], B = unknown> = { readonly type: NodeType } & ([keyof P] extends [
  never,
]
  ? WithoutParams<Children, B>
  : Partial<P> extends P
    ? WithoutParams<Children, B> & WithParams<P, Children, B>
    : WithParams<P, Children, B>)

/** Makes leaves with the parameters `P`, which need the keys `B`. `action` and `condition` return one. */
export type Leaf<P = unknown, B = unknown> = Builder<P, [], B>
/** Puts a node with the parameters `P`, which needs the keys `B`, above one child. */
export type Decorator<P = unknown, B = unknown> = Builder<P, [child: AnyNode], B>
/** Puts a node with the parameters `P`, which needs the keys `B`, above several children. */
export type Composite<P = unknown, B = unknown> = Builder<P, AnyNode[], B>

export function isNode(value: unknown): value is AnyNode {
  return isRecord(value) && isRecord(value.type) && Array.isArray(value.children)
}

/** A node's children, or for a subtree the root of the tree that runs in its place. */
export function expandedChildren({ type, children }: AnyNode): readonly AnyNode[] {
  return type.body ? [type.body.root] : children
}

/** Nothing is checked here: `defineTree` does that, when it can name the place. */
export function createNode(type: NodeType, params: Record<string, unknown>, children: readonly unknown[]): TreeNode {
  return Object.freeze({ type, params: frozenCopy({ ...params }), children: Object.freeze([...children] as AnyNode[]) })
}

export function builderOf(type: NodeType): ((...args: unknown[]) => AnyNode) & { readonly type: NodeType } {
  Object.freeze(type)
  const build = (...args: unknown[]): AnyNode => {
    const [first, ...rest] = args
    return isRecord(first) && !isNode(first) ? createNode(type, first, rest) : createNode(type, {}, args)
  }
  return Object.assign(build, { type })
}

/** Whether a branch only tests, and so can be checked at any time without running anything. */
export function isTest(node: AnyNode): boolean {
  const { kind, logical, body } = node.type
  if (body) return isTest(body.root)
  return kind === 'condition' || (logical === true && node.children.every(isTest))
}

/** Whether a branch is a test whose answer changes only when a watched key does. */
export function isEventDriven(node: AnyNode): boolean {
  const { watches, polls, logical, body } = node.type
  if (body) return isEventDriven(body.root)
  return watches ? !polls?.(node) : logical === true && node.children.every(isEventDriven)
}
