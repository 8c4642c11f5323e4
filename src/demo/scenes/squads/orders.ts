import { distance, type Vec2 } from 'picket-ai'
import type { Navigation } from 'picket-ai/navigation'
import { pointAt, putAt } from '../../scaffold/field.js'
import type { Terrain } from './terrain.js'
import { kindOf, type Units } from './units.js'

export const FORMATIONS = ['box', 'line', 'ring'] as const

/** So far that a unit faces the same way from wherever it is pushed to. */
const LOOK_AHEAD = 1000
/** The bits of the column `way`. */
const Way = { toSlot: 1, toGoal: 2 } as const

export interface Order {
  /** Counts from 1. */
  readonly id: number
  readonly goal: Vec2
  /** The direction of the formation's front. */
  readonly front: Vec2
  /** An index of `FORMATIONS`. */
  readonly formation: number
}

/** Sends groups off, and keeps each unit's order so that it can be given again when the map changes. */
export class Orders {
  private readonly units: Units
  private readonly terrain: Terrain
  private readonly navigation: Navigation

  constructor(units: Units, terrain: Terrain, navigation: Navigation) {
    this.units = units
    this.terrain = terrain
    this.navigation = navigation
  }

  give(group: readonly number[], { id, goal, front, formation }: Order): void {
    const { units } = this
    const shape = FORMATIONS[formation]
    const slots = this.navigation.moveGroup(group, goal, { formation: shape, facing: front, partial: true })
    for (const [index, unit] of group.entries()) {
      const slot = slots[index]!
      const look = (shape === 'ring' && directionOf(goal, slot)) || front
      units.order[unit] = id
      units.formation[unit] = formation
      putAt(units.goal, unit, goal)
      putAt(units.front, unit, front)
      putAt(units.slot, unit, slot)
      putAt(units.lookAt, unit, { x: slot.x + LOOK_AHEAD * look.x, y: slot.y + LOOK_AHEAD * look.y })
      units.way[unit] = this.wayOf(unit)
    }
  }

  /** Gives a unit's order again, to all who still have it. */
  repeat(unit: number): void {
    const group = this.units.agents.filter((other) => this.units.order[other] === this.units.order[unit])
    const order = this.orderOf(unit)
    this.give(group, { ...order, goal: this.terrain.nearestFloor(order.goal) })
  }

  orderOf(unit: number): Order {
    const { order, goal, front, formation } = this.units
    return { id: order[unit]!, goal: pointAt(goal, unit), front: pointAt(front, unit), formation: formation[unit]! }
  }

  /** Whether a change to the map has made a unit's order worth giving again. */
  hasWayChanged(unit: number): boolean {
    return this.wayOf(unit) !== this.units.way[unit]
  }

  private wayOf(unit: number): number {
    const { units, navigation } = this
    const { radius } = kindOf(units, unit)
    const [from, slot, snapped] = [pointAt(units.position, unit), pointAt(units.slot, unit), pointAt(units.slot, unit)]
    const isSlotFree = navigation.map.snap(snapped, radius) && distance(slot, snapped) < 1
    const toSlot = isSlotFree && navigation.pathExists(from, slot, { radius })
    const toGoal = navigation.pathExists(from, pointAt(units.goal, unit), { radius })
    return (toSlot ? Way.toSlot : 0) | (toGoal ? Way.toGoal : 0)
  }
}

/** Undefined between two points that are all but the same. */
export function directionOf(from: Readonly<Vec2>, to: Readonly<Vec2>): Vec2 | undefined {
  const length = distance(from, to)
  return length < 1 ? undefined : { x: (to.x - from.x) / length, y: (to.y - from.y) / length }
}
