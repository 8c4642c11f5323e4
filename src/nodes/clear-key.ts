import { defineNode } from '../compiler/code.js'
import { element, helper, value } from '../compiler/ops.js'
import { columnOf } from '../compiler/scope.js'
import { writeColumn } from '../compiler/typed/column-write.js'
import type { Leaf } from '../core/node.js'
import { type KeyName, param } from '../core/params.js'
import { thenSucceed } from './effect.js'

/** A plain array gets the empty value of whatever it holds now. */
const emptied = (held: unknown): unknown =>
  typeof held === 'number' ? 0 : typeof held === 'boolean' ? false : typeof held === 'string' ? '' : undefined

/** Empties a key, so that `isSet` is false for it, and succeeds. */
export const clearKey: Leaf<{ key: KeyName<unknown> }> = defineNode({
  name: 'clearKey',
  kind: 'action',
  params: { key: param.key() },
  lower(scope) {
    const key = scope.key('key')!
    const empty =
      key.kind === 'unknown' ? helper(emptied, element(columnOf(key))) : value(key.kind === 'object' ? undefined : 0)
    return thenSucceed(key.isPlain.map((_, i) => writeColumn(key, i, empty)))
  },
})
