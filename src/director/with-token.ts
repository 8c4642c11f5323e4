import type { Decorator } from '../core/node.js'
import { type KeyName, param } from '../core/params.js'
import { Status } from '../core/status.js'
import { constantOnly, optional } from '../system/index.js'
import { directorSystem } from './director.js'
import { TokenHandle } from './token-handle.js'

interface TokenParams {
  pool: string
  /** An entity key. By default, the target toward which the agent is aggressive. */
  target?: KeyName<number | null>
  /** Runs until it has a token, where it would fail. */
  wait?: boolean
}

/**
 * Runs its child while it holds a token, and hands that back however the child ends. A new request is Running until the
 * director's next tick, and then fails if refused. Under a selector it goes on asking, and takes over when granted.
 */
export const withToken: Decorator<TokenParams> = directorSystem.lease('withToken', {
  params: {
    pool: constantOnly(param.string()),
    target: optional(param.entity()),
    wait: constantOnly(param.boolean({ default: false })),
  },
  abortsLowerPriority: true,
  sharedBy: 'pool',
  abortReason: 'its token was taken back',
  link(director, node) {
    const token = new TokenHandle(director, node)
    const { wait } = node.params
    const usesKey = node.key('target') !== undefined
    const ask = (enemy: number): Status => {
      node.renew()
      return token.ask(enemy)
    }
    return {
      enter(enemy) {
        if (!token.mayAsk(enemy)) return wait && token.target(enemy) !== 0 ? Status.Running : Status.Failure
        const status = ask(enemy)
        if (status === Status.Success) token.take(enemy)
        return status
      },
      holds: (enemy) => !token.isRevoked(enemy),
      exit: (enemy) => token.release(enemy),
      expire: (enemy) => token.withdraw(enemy),
      preempt: (enemy) => token.mayAsk(enemy) && !token.isCommitted(enemy) && ask(enemy) === Status.Success,
      // The director wakes an agent when it gives it a target. A change in a key does not.
      canSleep: (enemy) => !usesKey && token.target(enemy) === 0,
    }
  },
})
