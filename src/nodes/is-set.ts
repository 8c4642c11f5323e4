import { defineNode } from '../compiler/code.js'
import { value } from '../compiler/ops.js'
import type { Leaf } from '../core/node.js'
import { type KeyName, param } from '../core/params.js'
import { lowerCheck } from './condition.js'
import { emptyValue, equality } from './key-values.js'

/** Whether a key holds anything but 0, false, '', null, undefined, an enum's first name or zeros. Event-driven. */
export const isSet: Leaf<{ key: KeyName<unknown> }> = defineNode({
  name: 'isSet',
  kind: 'condition',
  params: { key: param.key() },
  watches: [],
  lower(scope) {
    const key = scope.key('key')!
    const [empty, same] = [emptyValue(key), equality(key)]
    const untyped = key.kind === 'object' || key.kind === 'unknown'
    const check = ({ key: held }: { key: unknown }): boolean => (untyped ? Boolean(held) : !same(held, empty(held)))
    return lowerCheck(scope, scope.call(check, [value(scope.params())], 'truth'))
  },
})
