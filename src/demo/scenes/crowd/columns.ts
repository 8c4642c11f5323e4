import { type KeyType, key, shared, type Vec2 } from 'picket-ai'
import type { Simd } from 'picket-ai/simd'
import { type Points, putAt } from '../../scaffold/field.js'
import type { RoutePlan } from './routes.js'

export interface GuardColumns {
  readonly position: Points
  /** The two ends of each guard's route. */
  readonly home: Points
  readonly post: Points
  readonly state: Uint8Array
}

export type GuardBlackboard = Pick<GuardColumns, keyof GuardColumns> & {
  readonly homeward: KeyType<boolean, false>
  readonly player: KeyType<Vec2, true>
}

const plainColumn: Simd['column'] = (type, length) => new type(new ArrayBuffer(length * type.BYTES_PER_ELEMENT))

/** `column` decides where they live: SIMD and threads each need memory of their own kind. */
export function createColumns(guards: number, column: Simd['column'] = plainColumn): GuardColumns {
  // bitecs counts entities from 1.
  const length = guards + 1
  const points = (): Points => ({ x: column(Float32Array, length), y: column(Float32Array, length) })
  return { position: points(), home: points(), post: points(), state: column(Uint8Array, length) }
}

export function blackboardOf(columns: GuardColumns): GuardBlackboard {
  return { ...columns, homeward: key.boolean(), player: shared(key.vec2()) }
}

/** Gives a guard the plan's next route. Writing the columns is much quicker than passing values to `attach`. */
export function placeGuard({ position, home, post }: GuardColumns, guard: number, plan: RoutePlan): void {
  const route = plan.route()
  putAt(position, guard, route.home)
  putAt(home, guard, route.home)
  putAt(post, guard, route.post)
}
