import type { EntityRefs } from '../runtime/entity-refs.js'
import type { Plane } from '../spatial/plane.js'
import type { Minds } from './minds.js'
import type { Teams } from './teams.js'

/** What every part of the system works on. */
export interface Surroundings {
  readonly refs: EntityRefs
  readonly position: Plane
  readonly teams: Teams
  readonly minds: Minds
}
