import type { KeyKind } from '../core/keys.js'
import type { AnyNode, NodeType } from '../core/node.js'
import type { ParamSpecs } from '../core/params.js'
import type { Runtime } from '../runtime/runtime.js'
import type { AstFile } from './ast.js'
import type { Located } from './located.js'
import type { Faults } from './source.js'

/** The keys that a file declares, and those that the nodes above make. */
export type DeclaredKeys = Readonly<Record<string, KeyKind | 'local'>>

/** What a node's code can refer to, as far as its file says. */
export interface CodeContext {
  readonly params: ParamSpecs
  readonly keys: DeclaredKeys | undefined
  readonly faults: Faults
}

/** A function, a built-in value or a keyword. */
export interface Word {
  readonly name: string
  /** What it is or returns: `math` is a number or a vector, and a function without one gives no value. */
  readonly type: string | undefined
  /** For a function, the type of each parameter. */
  readonly params?: readonly string[]
}

/** How the loader reads expressions. It comes with `check` and `act`, so a game without them does not ship it. */
export interface Language {
  /** The node types that a file defines. */
  leaves(file: AstFile, isTaken: (name: string) => boolean, faults: Faults): ReadonlyMap<string, NodeType>
  /** A node's arguments, with each `{ "expr": … }` made an expression. It checks the code in them. */
  arguments(type: NodeType, given: ReadonlyMap<string, Located>, context: CodeContext): AnyNode['params']
  /** Hears of each node, so that faults in its code can be placed in the file. */
  locate(node: AnyNode, given: ReadonlyMap<string, Located>, context: CodeContext): void
  /** The words that the editor offers, besides keys and parameters. */
  vocabulary(runtime: Runtime): Word[]
}
