import { choose, equal, FINISHED, helper, iff, result, run, SUCCEEDED, set } from '../compiler/ops.js'
import { unknownName } from '../core/errors.js'
import type { Decorator } from '../core/node.js'
import { constantOnly, type KeyName, optional, param } from '../core/params.js'
import { Status } from '../core/status.js'
import { defineNode } from '../runtime/code.js'
import type { Scope } from '../runtime/scope.js'
import * as C from './claims.js'
import { type DirectorSystem, directorFor } from './director.js'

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
export const withToken: Decorator<TokenParams> = defineNode({
  name: 'withToken',
  kind: 'decorator',
  params: {
    pool: constantOnly(param.string()),
    target: optional(param.entity()),
    wait: constantOnly(param.boolean({ default: false })),
  },
  lower(scope, child) {
    const grip = new Grip(scope)
    const running = scope.counter('running')
    const renew = scope.standingRequest(`token ${scope.args.pool}`, run(helper(() => grip.withdraw())))
    const answer = helper(() => grip.ask())
    const hasTarget = helper(() => grip.target() !== 0)
    const letGo = [set(running, 0), run(helper(() => grip.release()))]
    const passed = scope.counter('passed', 1, 'scratch')
    // Without a target there is no request to keep the agent awake. The director wakes it, but a key would not.
    const rest = scope.key('target') ? scope.stayAwake : []
    return {
      tick: [
        iff(equal(running, 0), [
          iff(hasTarget, [renew, result(answer)], result(Status.Failure)),
          iff(SUCCEEDED, [set(running, 1), run(helper(() => grip.take()))]),
        ]),
        iff(running, [
          iff(
            helper(() => grip.isTakenBack()),
            [child.abort, result(Status.Failure)],
            child.tick,
          ),
          iff(FINISHED, letGo),
        ]),
      ],
      abort: [child.abort, iff(running, letGo)],
      gates: [
        {
          test: iff(hasTarget, [renew, result(choose(equal(answer, Status.Success), 1, 0))], result(Status.Failure)),
          rest,
          passed,
          // A token is never left over from an earlier check, so every grant is a rise.
          seen: scope.counter('seen', 1, 'scratch'),
          asks: true,
        },
      ],
    }
  },
})

/** The pool that a node names. */
export function poolOf(scope: Scope, { settings: { names } }: DirectorSystem): number {
  const index = names.indexOf(scope.args.pool as string)
  return index < 0 ? scope.refuse(unknownName('pool', scope.args.pool as string, names)) : index
}

/** One node's dealings with the claim of the agent under the cursor. */
class Grip {
  private readonly scope: Scope
  private readonly director: DirectorSystem
  private readonly claims: C.Claims
  private readonly pool: number
  private readonly owner: number
  private readonly cursor: { readonly entity: number }
  private readonly key: ReturnType<Scope['key']>

  constructor(scope: Scope) {
    this.scope = scope
    this.director = directorFor(scope)
    this.claims = this.director.claims
    this.pool = poolOf(scope, this.director)
    this.owner = scope.id + 1
    this.cursor = scope.host.blackboard.cursor
    this.key = scope.key('target')
  }

  /** A handle, or 0. */
  target(): number {
    const lane = this.key?.lanes[0]
    if (!lane) return this.director.aggression.handleOf(this.cursor.entity)
    const handle = lane.column[lane.at.entity] as number
    return this.director.targets.rowOf(this.scope.host.blackboard.refs.entityOf(handle) ?? -1) < 0 ? 0 : handle
  }

  ask(): Status {
    const state = this.claims.stateAt(this.claims.ask(this.cursor.entity, this.pool, this.target(), 0))
    if (state === C.GRANTED) return Status.Success
    return state === C.ASKED || this.scope.args.wait ? Status.Running : Status.Failure
  }

  take(): void {
    const at = this.find()
    this.claims.table.data[at + C.STATE] = C.HELD
    this.claims.table.data[at + C.OWNER] = this.owner
  }

  isTakenBack(): boolean {
    return this.claims.stateAt(this.find()) >= C.STOLEN && this.isOwn()
  }

  release(): void {
    if (this.isOwn()) this.claims.end(this.find())
  }

  withdraw(): void {
    const at = this.find()
    if (at >= 0 && this.claims.table.data[at + C.OWNER] !== C.BY_HAND) this.claims.withdraw(at)
  }

  /** Not after an early release, even if another node has had a token since. */
  private isOwn(): boolean {
    const at = this.find()
    return at >= 0 && this.claims.table.data[at + C.OWNER] === this.owner
  }

  private find(): number {
    return this.claims.find(this.cursor.entity, this.pool)
  }
}
