import { defineNode } from '../compiler/code.js'
import { choose, or, result, unequal } from '../compiler/ops.js'
import type { Leaf } from '../core/node.js'
import { type KeyName, param } from '../core/params.js'
import { lowerTest } from './key-test.js'
import { columnsOf, isTyped } from './key-values.js'

/** Whether a key holds anything but 0, false, '', null, undefined, an enum's first name or zeros. Event-driven. */
export const isSet: Leaf<{ key: KeyName<unknown> }> = defineNode({
  name: 'isSet',
  kind: 'condition',
  params: { key: param.key() },
  watches: [],
  lower(scope) {
    const key = scope.key('key')!
    // A vector may be plain arrays, but is still empty only at zero.
    const test = key.axes || isTyped(key) ? columnsOf(key).map((held) => unequal(held, 0)) : columnsOf(key)
    return lowerTest(scope, result(choose(test.reduce(or), 1, 0)), [key])
  },
})
