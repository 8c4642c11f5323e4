import type { Leaf } from '../core/node.js'
import { param } from '../core/params.js'
import { constantOnly, optional } from '../system/index.js'
import type { Claims } from './claims.js'
import { directorSystem } from './director.js'

/** A leaf that acts on the token of each `withToken` above it, or on that of one pool, and succeeds. */
function tokenLeaf(name: string, act: (claims: Claims, at: number) => void): Leaf<{ pool?: string }> {
  return directorSystem.effect(name, {
    params: { pool: constantOnly(optional(param.string())) },
    link({ claims, settings }, { params, id }) {
      const only = params.pool === undefined ? -1 : settings.indexOf(params.pool)
      return (enemy) => {
        for (let pool = 0; pool < claims.pools; pool++) {
          const at = claims.find(enemy, pool)
          if ((only < 0 || pool === only) && claims.covers(at, id)) act(claims, at)
        }
      }
    },
  })
}

/** From here on the attack cannot be cancelled, and its token cannot be stolen. */
export const commitToken: Leaf<{ pool?: string }> = tokenLeaf('commitToken', (claims, at) => claims.commit(at))

/** Hands the token back at the attack's launch. The branch runs on without it. */
export const releaseToken: Leaf<{ pool?: string }> = tokenLeaf('releaseToken', (claims, at) => claims.end(at))
