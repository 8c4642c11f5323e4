import { defineNode } from '../compiler/code.js'
import { value } from '../compiler/ops.js'
import type { Leaf } from '../core/node.js'
import { type KeyName, param } from '../core/params.js'
import { thenSucceed } from './effect.js'
import { emptyValue } from './key-values.js'

/** Empties a key, so that `isSet` is false for it, and succeeds. */
export const clearKey: Leaf<{ key: KeyName<unknown> }> = defineNode({
  name: 'clearKey',
  kind: 'action',
  params: { key: param.key() },
  lower(scope) {
    const empty = emptyValue(scope.key('key')!)
    const clear = (params: { key: unknown }): void => {
      params.key = empty(params.key)
    }
    return thenSucceed(scope.call(clear, [value(scope.params())]))
  },
})
