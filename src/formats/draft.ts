import type { KeyKind } from '../core/keys.js'
import type { ParamSpecs } from '../core/params.js'
import type { Located } from './located.js'
import type { Spot } from './source.js'

/** A node as a file gives it, before its type has been looked up. */
export interface Draft {
  /** Undefined where the reader has reported a fault already. */
  readonly type: string | undefined
  readonly at: Spot
  readonly params: ReadonlyMap<string, Located>
  readonly children: readonly Draft[]
  /** For a subtree, the tree that it runs. */
  readonly tree?: string
  /** It was written as a mistreevous call, which has its own syntax for keys. */
  readonly isCall?: boolean
}

/** A tree whose nodes are drafts. */
export interface TreeDraft {
  readonly name: string
  readonly root: Draft
  readonly params: ParamSpecs
  readonly keys?: Readonly<Record<string, KeyKind>>
  /** The same keys, with their positions. */
  readonly keysInFile?: Located
}

/** What every text format is read into. */
export interface FileDraft {
  readonly main: TreeDraft
  readonly subtrees: ReadonlyMap<string, TreeDraft>
}

export function draft(
  type: string | undefined,
  at: Spot,
  children: readonly Draft[] = [],
  params: Draft['params'] = new Map(),
): Draft {
  return { type, at, params, children }
}
