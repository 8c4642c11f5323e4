import type { Enclosure, NodeDefinition } from '../../compiler/code.js'
import { type Block, equal, iff, RUNNING, result, routine, type Slot, STATUS, set } from '../../compiler/ops.js'
import { MAX_DEPTH } from '../../core/check.js'
import type { Place } from '../../core/node.js'
import { isNode, isTest } from '../../core/node.js'
import { constantOnly, param } from '../../core/params.js'
import { labelOf } from '../../core/place.js'
import { Status } from '../../core/status.js'
import { CALLBACKS_NODE } from './leaves.js'

/**
 * mistreevous checks a guard again before each node below it. When one fails there, `tripped` takes its level, and
 * every node on the way back up does nothing and returns Running, until that guard aborts its body.
 */
interface Guards extends Enclosure {
  readonly level: number
  readonly tripped: Slot
  /** Checks the innermost guard alone. */
  readonly checkOwn: Block
  /** Checks them all, outermost first. */
  readonly checkAll: Block
}

/** These and their child are one node to mistreevous, so no check comes between them. */
const SEAMLESS = ['mdsl.while', 'mdsl.until', CALLBACKS_NODE, 'subtree']

const isCheckedFirst = ({ above }: Place): boolean =>
  typeof above === 'string' || !SEAMLESS.includes(above.node.type.name)

/** A guard that gives up when its condition returns `tripsOn`. */
export function guardNode(keyword: string, tripsOn: Status): NodeDefinition {
  return {
    name: `mdsl.${keyword}`,
    kind: 'composite',
    children: ['condition', 'body'],
    params: { succeedOnAbort: constantOnly(param.boolean({ default: false })) },
    label: ({ params, children: [test] }) =>
      `${keyword}${isNode(test) && test.children.length === 0 ? `(${labelOf(test)})` : ''}${params.succeedOnAbort ? ' then succeed' : ''}`,
    check: ({ children: [test] }) =>
      isTest(test!) ? undefined : `${test!.type.name} must be a condition to serve as a guard`,

    pollsFrom: () => 1,

    enclose(scope, enclosure, test): Guards {
      const outer = enclosure as Guards | undefined
      const level = (outer?.level ?? 0) + 1
      const tripped = outer?.tripped ?? scope.counter('tripped', MAX_DEPTH, 'scratch')
      const checkOwn = routine(iff(equal(tripped, 0), [test.tick, iff(equal(STATUS, tripsOn), set(tripped, level))]))
      const checkAll = routine([outer?.checkAll ?? [], checkOwn])
      const wrap: Enclosure['wrap'] = (code, place) => ({
        ...code,
        tick: [
          isCheckedFirst(place) ? checkAll : [],
          iff(equal(tripped, 0), code.tick),
          iff(tripped, result(Status.Running)),
        ],
      })
      return { level, tripped, checkOwn, checkAll, wrap }
    },

    lower(scope, _, body) {
      const { level, tripped, checkOwn } = scope.enclosure as Guards
      const giveUp = [set(tripped, 0), body.abort, result(scope.args.succeedOnAbort ? Status.Success : Status.Failure)]
      return {
        // A throw can leave the flag set, and the outermost guard is the first to read it again.
        tick: [
          level === 1 ? set(tripped, 0) : [],
          checkOwn,
          body.tick,
          iff(equal(tripped, level), giveUp),
          iff(RUNNING, scope.stayAwake),
        ],
        abort: body.abort,
      }
    },
  }
}
