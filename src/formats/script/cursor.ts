import { MAX_DEPTH, MAX_NODES } from '../../core/check.js'
import { describe, PicketError } from '../../core/errors.js'
import type { Agent } from '../../core/keys.js'
import { type AnyNode, createNode, type NodeType, type Tree } from '../../core/node.js'
import { paramFault } from '../../core/params.js'
import type { Status } from '../../core/status.js'
import { defineTree } from '../../core/tree.js'
import { action, condition, invert, repeat, retry, selector, sequence } from '../../nodes/index.js'
import { isBuilder, isStockName } from '../library.js'

interface PendingNode {
  readonly id: number
  readonly type: NodeType
  readonly params: Record<string, unknown>
  readonly children: PendingNode[]
  readonly depth: number
}

/** `build` found a node that never got a child. */
export class UnfinishedNode extends PicketError {
  readonly id: number

  constructor({ id, type }: PendingNode) {
    super(`${type.name} (id ${id}) has no child`)
    this.id = id
  }
}

/**
 * Builds a tree one call at a time. A game can bind it to any scripting language.
 * The first node is the root and the cursor. Later ones are appended to the cursor, which only `setAt…` moves.
 * Each `add…` returns the node's id, counted from 0. Misuse throws, and changes nothing.
 */
export class TreeCursor<B = Agent> {
  private readonly nodes: PendingNode[] = []
  private readonly leaves = { action: new Map<unknown, NodeType>(), condition: new Map<unknown, NodeType>() }
  private readonly names = new Set<string>()
  private current: PendingNode | undefined

  /** How many nodes have been added. */
  get size(): number {
    return this.nodes.length
  }

  addSelector(): number {
    return this.add(selector.type)
  }

  addSequence(): number {
    return this.add(sequence.type)
  }

  addInvert(): number {
    return this.add(invert.type)
  }

  /** Adds a `repeat`. */
  addLoop(times: number): number {
    return this.addCounted(repeat.type, times)
  }

  /** Adds a `retry`. */
  addMaxNTries(times: number): number {
    return this.addCounted(retry.type, times)
  }

  /** A leaf without a `name` takes its function's, or else its id. A leaf from `action()` keeps its own. */
  addAction(tick: ((bb: B) => Status) | { readonly type: NodeType }, name?: string): number {
    return this.addLeaf('action', tick, name)
  }

  addCondition(check: ((bb: B) => boolean) | { readonly type: NodeType }, name?: string): number {
    return this.addLeaf('condition', check, name)
  }

  setAtId(id: number): void {
    const node = Number.isInteger(id) ? this.nodes[id] : undefined
    if (!node) throw new PicketError(`there is no node with id ${describe(id)}; the tree has ${this.size} so far`)
    this.current = node
  }

  /** Moves from the root along zero-based child indices. */
  setAtAbsolutely(...path: number[]): void {
    this.moveFrom(this.nodes[0], path)
  }

  /** Moves from the cursor along zero-based child indices. */
  setAtRelatively(...path: number[]): void {
    this.moveFrom(this.current, path)
  }

  /** Checks the tree as `defineTree` does. */
  build(name: string): Tree<B> {
    const [root] = this.nodes
    if (!root) throw new PicketError('no node was added, so there is no tree')
    const empty = this.nodes.find((node) => node.children.length === 0 && maxChildren(node) > 0)
    if (empty) throw new UnfinishedNode(empty)
    const finish = ({ type, params, children }: PendingNode): AnyNode => createNode(type, params, children.map(finish))
    return defineTree(name, finish(root)) as Tree<B>
  }

  private moveFrom(start: PendingNode | undefined, path: readonly number[]): void {
    if (!start) throw new PicketError('the cursor cannot move before a node is added')
    this.current = path.reduce((node, index) => {
      const child = Number.isInteger(index) ? node.children[index] : undefined
      if (child) return child
      throw new PicketError(
        `${node.type.name} (id ${node.id}) has no child ${describe(index)}; it has ${node.children.length}`,
      )
    }, start)
  }

  private addCounted(type: NodeType, times: number): number {
    const fault = paramFault('times', { ...type.params.times!, optional: false }, times)
    if (fault) throw new PicketError(fault)
    return this.add(type, { times })
  }

  private addLeaf(kind: 'action' | 'condition', fn: unknown, name: string | undefined): number {
    if (typeof fn !== 'function') throw new PicketError(`a leaf needs a function, got ${describe(fn)}`)
    if (name !== undefined && typeof name !== 'string')
      throw new PicketError(`a leaf's name must be a string, got ${describe(name)}`)
    const define = (free: string): NodeType =>
      kind === 'action' ? action(free, fn as () => Status).type : condition(free, fn as () => boolean).type
    const type = isBuilder(fn) ? fn.type : (this.leaves[kind].get(fn) ?? define(this.freeName(name ?? fn.name)))
    if (type.children.length > 0 || Object.values(type.params).some((spec) => !spec.optional)) {
      throw new PicketError(`${type.name} needs parameters or children, which a cursor cannot give`)
    }
    const id = this.add(type)
    this.leaves[kind].set(fn, type)
    this.names.add(type.name)
    return id
  }

  /** Each function gets a unique name, because JSON identifies a leaf by name alone. */
  private freeName(wanted: string): string {
    if (wanted === '') return String(this.size)
    return this.names.has(wanted) || isStockName(wanted) ? `${wanted}#${this.size}` : wanted
  }

  private add(type: NodeType, params: Record<string, unknown> = {}): number {
    const parent = this.current
    if (parent && parent.children.length >= maxChildren(parent)) {
      const why =
        maxChildren(parent) === 0 ? 'a leaf, which takes no children' : 'a decorator, which has its one child already'
      throw new PicketError(`the cursor is at ${parent.type.name} (id ${parent.id}), ${why}`)
    }
    const node = { id: this.size, type, params, children: [], depth: (parent?.depth ?? 0) + 1 }
    if (node.id >= MAX_NODES) throw new PicketError(`the tree has more than ${MAX_NODES} nodes`)
    if (node.depth > MAX_DEPTH) throw new PicketError(`the tree is more than ${MAX_DEPTH} levels deep`)
    this.nodes.push(node)
    parent?.children.push(node)
    this.current ??= node
    return node.id
  }
}

function maxChildren({ type }: PendingNode): number {
  return typeof type.children === 'string' ? Infinity : type.children.length
}
