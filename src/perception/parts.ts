import type { Plane } from '../spatial/plane.js'
import type { EntityHandles } from '../system/index.js'
import type { Awareness } from './awareness.js'
import type { CrowdLimit } from './crowd-limit.js'
import type { MemoryStore } from './memory-store.js'
import type { RecentDamage } from './recent-damage.js'
import type { Teams } from './teams.js'

/** What every part of the system works on. */
export interface PerceptionParts {
  readonly handles: EntityHandles
  readonly position: Plane
  readonly teams: Teams
  readonly memories: MemoryStore
  readonly awareness: Awareness
  readonly recentDamage: RecentDamage
  readonly crowdLimit: CrowdLimit
}
