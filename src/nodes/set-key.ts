import { defineNode } from '../compiler/code.js'
import { value } from '../compiler/ops.js'
import { refuse } from '../compiler/scope.js'
import { writeColumn } from '../compiler/typed/column-write.js'
import type { Leaf } from '../core/node.js'
import { type KeyName, param } from '../core/params.js'
import { thenSucceed } from './effect.js'
import { checkOperand, storedOperand } from './key-values.js'

function assign(params: { key: unknown; to: unknown }): void {
  params.key = params.to
}

/** Writes a constant, or another key's value, to a key, and succeeds. */
export const setKey: Leaf<{ key: KeyName<unknown>; to: unknown }> = defineNode({
  name: 'setKey',
  kind: 'action',
  params: { key: param.key(), to: param.any() },
  lower(scope) {
    checkOperand(scope, 'to')
    if (scope.key('to')?.kind === 'vector' && scope.key('key')!.kind !== 'vector')
      refuse(scope, 'a vector can only be copied to a vector key')
    const stores = storedOperand(scope)?.map((part, i) => writeColumn(scope.key('key')!, i, part))
    return thenSucceed(stores ?? scope.call(assign, [value(scope.params())]))
  },
})
