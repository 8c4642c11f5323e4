/** How mistreevous writes one kind of node. */
export interface NodeKeyword {
  /** The Picket node that it is converted to. */
  readonly nodeType: string
  readonly childField?: 'child' | 'children'
  /** The JSON field that its MDSL arguments fill. */
  readonly argsField?: 'id' | 'ref' | 'call' | 'weights' | 'iterations' | 'attempts' | 'duration'
}

export const NODE_KEYWORDS: ReadonlyMap<string, NodeKeyword> = new Map<string, NodeKeyword>([
  // A root with guards or callbacks needs a node to hold them. A sequence of one child has no other effect.
  ['root', { nodeType: 'sequence', childField: 'child', argsField: 'id' }],
  ['sequence', { nodeType: 'sequence', childField: 'children' }],
  ['selector', { nodeType: 'selector', childField: 'children' }],
  ['parallel', { nodeType: 'mdsl.parallel', childField: 'children' }],
  ['race', { nodeType: 'mdsl.race', childField: 'children' }],
  ['all', { nodeType: 'mdsl.all', childField: 'children' }],
  ['lotto', { nodeType: 'mdsl.lotto', childField: 'children', argsField: 'weights' }],
  ['repeat', { nodeType: 'mdsl.repeat', childField: 'child', argsField: 'iterations' }],
  ['retry', { nodeType: 'mdsl.retry', childField: 'child', argsField: 'attempts' }],
  ['flip', { nodeType: 'invert', childField: 'child' }],
  ['succeed', { nodeType: 'forceSuccess', childField: 'child' }],
  ['fail', { nodeType: 'forceFailure', childField: 'child' }],
  ['action', { nodeType: 'mdsl.action', argsField: 'call' }],
  ['condition', { nodeType: 'mdsl.condition', argsField: 'call' }],
  ['wait', { nodeType: 'mdsl.wait', argsField: 'duration' }],
  ['branch', { nodeType: 'subtree', argsField: 'ref' }],
])

/** In the order in which they are checked. */
export const GUARDS: readonly string[] = ['while', 'until']
export const CALLBACKS: readonly string[] = ['entry', 'step', 'exit']
export const ATTRIBUTES: readonly string[] = [...GUARDS, ...CALLBACKS]
