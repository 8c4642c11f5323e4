import { type AnyNode, builderOf, type NodeType, type Place } from '../core/node.js'
import type { AbortFacts } from '../core/outline.js'
import type { Aliases } from './arguments.js'
import type { Block, Expr, Slot } from './ops.js'
import type { Scope } from './scope.js'

/** What a node becomes. */
export interface Code {
  /** Leaves the node's result in the status register. */
  readonly tick: Block
  /**
   * Stops the node and clears its state, children first. It is harmless on a node that is not running, so that a
   * tree can be aborted from any point of a tick. Empty where there is nothing to clear.
   */
  readonly abort: Block
  /** It never returns Running. */
  readonly instant?: boolean
  /** The decorators from here down to the innermost `lowerPriority` observer, outermost first. */
  readonly gates?: readonly Gate[]
  /** Puts this branch's score in a slot. */
  readonly score?: (into: Slot) => Block
}

/** A decorator that may keep its branch from being entered. */
export type Gate = PlainGate | ConditionGate

interface PlainGate {
  readonly open: Expr
  /** Makes sure that the agent is awake when the gate opens. */
  readonly rest: Block
}

export interface ConditionGate {
  readonly test: Block
  /** Makes sure that the agent is awake when the condition may have changed. */
  readonly rest: Block
  /** Set when the condition has passed already in this tick. */
  readonly passed: Slot
  /** For an observer: whether its condition was true when last checked. */
  readonly seen?: Slot
  /** Its test has side effects, and so must not run behind a gate that is shut. */
  readonly hasEffects?: boolean
  /** The selector above uses this. It comes with the gate, so that a game without observers does not ship it. */
  lowerSelector(scope: Scope, children: readonly Code[]): Code
}

/** Code that a node puts around every node in its body. */
export interface Enclosure {
  wrap(code: Code, place: Place): Code
}

/** A kind of node, written once for all back ends. */
export interface NodeDefinition extends Omit<NodeType, 'params' | 'children'> {
  readonly params?: NodeType['params']
  readonly children?: NodeType['children']
  /** The first child during which this node has work on every tick. That child and later ones then set no alarm. */
  pollsFrom?(node: AnyNode): number | undefined
  /** The condition that a selector above checks while a later branch runs, if there is one. */
  observes?(node: AnyNode): AnyNode | undefined
  /** For a node with a condition and a body: the enclosure of its body, in place of `outer`. The condition gets none. */
  enclose?(scope: Scope, outer: Enclosure | undefined, condition: Code): Enclosure
  /** Adds the node's `locals` to the tree's keys, and returns the names by which the nodes below know them. */
  addLocals?(scope: Scope): Aliases
  /** Completes "Chase aborted: …" when this node aborts a child. Without an answer, the tracer names what changed. */
  explainAbort?(facts: AbortFacts): string | undefined
  /** Whether that abort is part of this node's normal work, and so no interruption. */
  isCleanup?(facts: AbortFacts): boolean
  /** It only stands in for its parent, so an abort is reported as the parent's. */
  readonly abortsAsParent?: boolean
  lower(scope: Scope, ...children: Code[]): Code
}

const USUAL_CHILDREN = { action: [], condition: [], decorator: ['child'], composite: 'many' } as const

export function nodeType(definition: NodeDefinition): NodeType {
  return { params: {}, children: USUAL_CHILDREN[definition.kind], ...definition }
}

/** `Typed` is the builder's declared type, such as `Decorator<{ seconds: number }>`. */
export function defineNode<Typed extends { readonly type: NodeType }>(definition: NodeDefinition): Typed {
  return builderOf(nodeType(definition)) as unknown as Typed
}

/** The conditions that the decorators at the top of a branch observe. */
export function observedIn(node: AnyNode | undefined): AnyNode[] {
  if (node?.type.kind !== 'decorator') return []
  const condition = (node.type as NodeDefinition).observes?.(node)
  return [...(condition ? [condition] : []), ...observedIn(node.children.at(-1))]
}

/** A decorator's own gate, followed by its child's. Undefined if there is no observer below it. */
export function gatesThrough(gate: Gate, child: Code): readonly Gate[] | undefined {
  return child.gates && [gate, ...child.gates]
}
