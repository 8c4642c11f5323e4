import type { Vec2 } from 'picket-ai'
import { pointAt } from '../../scaffold/field.js'
import { FORMATIONS } from './orders.js'
import type { PlayerState } from './player.js'
import { SQUADS, type Units } from './units.js'

/** Seconds from a selection to its order, and from an order to the next selection. After a round, all have time to form up. */
const PAUSE = { beforeOrder: 0.8, afterOrder: 0.8, afterRound: 16 }

export interface Move {
  readonly point: Vec2
  readonly actions: readonly string[]
}

/** Selects each squad in turn, and sends it to the next rally point. It has no state but what its actions leave. */
export function autoMove(
  units: Units,
  player: Readonly<PlayerState>,
  rallyPoints: readonly Vec2[],
  time: number,
): Move {
  const { agents, position, isSelected } = units
  const squads = Math.min(SQUADS, agents.length)
  const [squad, round] = [player.orders % squads, Math.floor(player.orders / squads)]
  const leader = agents[squad]!
  if (player.isOrdered || !isSelected[leader]) {
    const isDue = time >= player.orderTime + (squad === 0 && round > 0 ? PAUSE.afterRound : PAUSE.afterOrder)
    if (!isDue) return { point: { x: player.orderX, y: player.orderY }, actions: [] }
    // With nobody selected, choosing a formation gives no order.
    const formation = FORMATIONS[(squad + round) % FORMATIONS.length]!
    return { point: pointAt(position, leader), actions: ['select-none', formation, 'select-squad'] }
  }
  // Each goes to the point that the squad before it has just left, so that their ways cross.
  const goal = rallyPoints[(player.orders + squads) % rallyPoints.length]!
  return { point: goal, actions: time >= player.selectTime + PAUSE.beforeOrder ? ['order'] : [] }
}
