import { isRecord } from '../core/data.js'
import { describe, PicketError } from '../core/errors.js'
import type { NodeType } from '../core/node.js'
import * as treeNodes from '../nodes/index.js'
import * as stateNodes from '../state-tree/index.js'
import type { Language } from './language.js'
import type { MistreevousHost } from './mdsl/calls.js'
import { mdslNodes } from './mdsl/nodes.js'

const stock = { ...treeNodes, ...stateNodes }

/** A list of builders, or an object such as a module, whose other values are ignored. */
export type Nodes = readonly { readonly type: NodeType }[] | Readonly<Record<string, unknown>>

export interface LibraryOptions extends MistreevousHost {
  /** The game's own nodes. Files refer to them by the names they were defined with. */
  readonly nodes?: Nodes
}

export function isBuilder(value: unknown): value is { readonly type: NodeType } {
  return typeof value === 'function' && 'type' in value && isRecord(value.type) && 'lower' in value.type
}

const typesIn = (nodes: Nodes): NodeType[] =>
  Object.values(nodes)
    .filter(isBuilder)
    .map(({ type }) => type)

export function isStockName(name: string): boolean {
  return name === 'subtree' || name.startsWith('mdsl.') || typesIn(stock).some((type) => type.name === name)
}

/** Every node type that a file may use, by name. */
export interface Library {
  readonly all: ReadonlyMap<string, NodeType>
  readonly game: ReadonlyMap<string, NodeType>
  /** Present if the game gave `check` or `act`. */
  readonly language: Language | undefined
}

export function createLibrary({ nodes = [], ...host }: LibraryOptions): Library {
  if (typeof nodes !== 'object' || nodes === null)
    throw new PicketError(`nodes must be a list or a module, got ${describe(nodes)}`)
  if (host.functions !== undefined && !isRecord(host.functions))
    throw new PicketError(`functions must be an object of functions by name, got ${describe(host.functions)}`)
  if (host.agent !== undefined && typeof host.agent !== 'string')
    throw new PicketError(`agent must name the key that holds each entity's agent, got ${describe(host.agent)}`)
  const invalid = Array.isArray(nodes) ? nodes.findIndex((node) => !isBuilder(node)) : -1
  if (invalid >= 0)
    throw new PicketError(
      `nodes[${invalid}] must come from a definer such as action() or condition(); to join modules, write { ...one, ...other }`,
    )

  const given = typesIn(nodes)
  const names = given.flatMap(({ name, language }) => (language ? [] : name))
  const all = new Map([...typesIn(stock), ...mdslNodes(host, names)].map((type) => [type.name, type]))
  const game = new Map<string, NodeType>()
  let language: Language | undefined
  for (const type of given) {
    const name = type.name.normalize()
    if (type.language) {
      language = type.language as Language
      // A game's own `check` or `act` wins, whichever is given first.
      if (!all.has(name)) all.set(name, type)
    }
    if (type.language || all.get(name) === type) continue
    // A game may reuse the names of state-tree nodes, since "state" and "prepare" are common words.
    const isTaken = game.has(name) || (all.has(name) && !all.get(name)!.role && !all.get(name)!.language)
    if (isTaken || name === 'subtree') throw new PicketError(`two nodes are named ${describe(name)}; rename one`)
    all.set(name, type)
    game.set(name, type)
  }
  return { all, game, language }
}
