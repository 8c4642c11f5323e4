import type { KeyKind } from '../core/keys.js'
import type { ParamSpecs } from '../core/params.js'
import type { Located } from './located.js'
import type { SourcePosition } from './source.js'

/** A node as a file gives it, before its type has been looked up. */
export interface AstNode {
  /** Undefined where the reader has reported a fault already. */
  readonly type: string | undefined
  readonly at: SourcePosition
  readonly params: ReadonlyMap<string, Located>
  readonly children: readonly AstNode[]
  /** For a subtree, the tree that it runs. */
  readonly tree?: string
  /** It was written as a mistreevous call, which has its own syntax for keys. */
  readonly isCall?: boolean
}

/** A tree as a file gives it. */
export interface AstTree {
  readonly name: string
  readonly root: AstNode
  readonly params: ParamSpecs
  readonly keys?: Readonly<Record<string, KeyKind>>
  /** The same keys, with their positions. */
  readonly keysInFile?: Located
}

/** What every text format is read into. */
export interface AstFile {
  readonly main: AstTree
  readonly subtrees: ReadonlyMap<string, AstTree>
  /** The leaves that it defines, which the expression language reads. */
  readonly leaves?: Located
}

export function astNode(
  type: string | undefined,
  at: SourcePosition,
  children: readonly AstNode[] = [],
  params: AstNode['params'] = new Map(),
): AstNode {
  return { type, at, params, children }
}
