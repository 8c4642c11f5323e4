/** How mistreevous writes one kind of node. */
export interface Form {
  /** The node that it becomes. */
  readonly becomes: string
  readonly holds?: 'child' | 'children'
  /** The JSON field that its MDSL arguments fill. */
  readonly takes?: 'id' | 'ref' | 'call' | 'weights' | 'iterations' | 'attempts' | 'duration'
}

export const FORMS: ReadonlyMap<string, Form> = new Map<string, Form>([
  // A root is a node only to carry guards and callbacks, and a sequence of one changes nothing.
  ['root', { becomes: 'sequence', holds: 'child', takes: 'id' }],
  ['sequence', { becomes: 'sequence', holds: 'children' }],
  ['selector', { becomes: 'selector', holds: 'children' }],
  ['parallel', { becomes: 'mdsl.parallel', holds: 'children' }],
  ['race', { becomes: 'mdsl.race', holds: 'children' }],
  ['all', { becomes: 'mdsl.all', holds: 'children' }],
  ['lotto', { becomes: 'mdsl.lotto', holds: 'children', takes: 'weights' }],
  ['repeat', { becomes: 'mdsl.repeat', holds: 'child', takes: 'iterations' }],
  ['retry', { becomes: 'mdsl.retry', holds: 'child', takes: 'attempts' }],
  ['flip', { becomes: 'invert', holds: 'child' }],
  ['succeed', { becomes: 'forceSuccess', holds: 'child' }],
  ['fail', { becomes: 'forceFailure', holds: 'child' }],
  ['action', { becomes: 'mdsl.action', takes: 'call' }],
  ['condition', { becomes: 'mdsl.condition', takes: 'call' }],
  ['wait', { becomes: 'mdsl.wait', takes: 'duration' }],
  ['branch', { becomes: 'subtree', takes: 'ref' }],
])

/** In the order in which they are checked. */
export const GUARDS: readonly string[] = ['while', 'until']
export const CALLBACKS: readonly string[] = ['entry', 'step', 'exit']
export const ATTRIBUTES: readonly string[] = [...GUARDS, ...CALLBACKS]
