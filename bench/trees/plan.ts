import type { Status } from 'picket-ai'

type Aborts = 'none' | 'self' | 'lowerPriority' | 'both'
type CompositeType = 'sequence' | 'selector' | 'reactiveSequence' | 'reactiveSelector'

/** A tree as plain data, so that Picket and the closure tree run one definition with the very same leaf functions. */
export type Plan<B> =
  | { readonly type: 'check'; readonly leaf: (bb: B) => boolean; readonly watches?: readonly (keyof B & string)[] }
  | { readonly type: 'act'; readonly leaf: (bb: B) => Status }
  | { readonly type: 'effect'; readonly leaf: (bb: B) => void }
  | { readonly type: 'wait'; readonly seconds: number }
  | { readonly type: CompositeType; readonly children: readonly Plan<B>[] }
  | { readonly type: 'cooldown' | 'timeLimit'; readonly seconds: number; readonly children: readonly [Plan<B>] }
  | { readonly type: 'service'; readonly seconds: number; readonly children: readonly [Plan<B>, Plan<B>] }
  | { readonly type: 'when'; readonly aborts: Aborts; readonly children: readonly [Plan<B>, Plan<B>] }

export const check = <B>(leaf: (bb: B) => boolean, watches?: readonly (keyof B & string)[]): Plan<B> => ({
  type: 'check',
  leaf,
  watches,
})
export const act = <B>(leaf: (bb: B) => Status): Plan<B> => ({ type: 'act', leaf })
export const effect = <B>(leaf: (bb: B) => void): Plan<B> => ({ type: 'effect', leaf })
export const wait = <B>(seconds: number): Plan<B> => ({ type: 'wait', seconds })

export const sequence = <B>(...children: Plan<B>[]): Plan<B> => ({ type: 'sequence', children })
export const selector = <B>(...children: Plan<B>[]): Plan<B> => ({ type: 'selector', children })
export const reactiveSequence = <B>(...children: Plan<B>[]): Plan<B> => ({ type: 'reactiveSequence', children })
export const reactiveSelector = <B>(...children: Plan<B>[]): Plan<B> => ({ type: 'reactiveSelector', children })

export const cooldown = <B>(seconds: number, child: Plan<B>): Plan<B> => ({
  type: 'cooldown',
  seconds,
  children: [child],
})
export const timeLimit = <B>(seconds: number, child: Plan<B>): Plan<B> => ({
  type: 'timeLimit',
  seconds,
  children: [child],
})
export const service = <B>(seconds: number, task: Plan<B>, body: Plan<B>): Plan<B> => ({
  type: 'service',
  seconds,
  children: [task, body],
})
export const when = <B>(aborts: Aborts, test: Plan<B>, body: Plan<B>): Plan<B> => ({
  type: 'when',
  aborts,
  children: [test, body],
})

export function nodesOf<B>(plan: Plan<B>): Plan<B>[] {
  return [plan, ...('children' in plan ? plan.children.flatMap((child) => nodesOf(child)) : [])]
}

export function leavesOf<B>(plan: Plan<B>): Set<(bb: B) => unknown> {
  return new Set(nodesOf(plan).flatMap((node) => ('leaf' in node ? [node.leaf] : [])))
}
