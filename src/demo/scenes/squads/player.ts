import type { Vec2 } from 'picket-ai'
import type { Navigation } from 'picket-ai/navigation'
import { pointAt } from '../../scaffold/field.js'
import type { Input } from '../../scaffold/systems.js'
import { BRUSHES, paint } from './brushes.js'
import { GROUND } from './ground.js'
import { directionOf, FORMATIONS, type Orders } from './orders.js'
import { centreOf, nearestUnit, selectedUnits, unitsInBox } from './selection.js'
import type { Terrain } from './terrain.js'
import type { Units } from './units.js'

export const PLAYER_ACTIONS: readonly string[] = [
  ...['anchor', 'add', 'select', 'select-unit', 'select-squad', 'select-all', 'select-none'],
  ...['order', 'order-facing', 'door', 'avoidance-on', 'avoidance-off'],
  ...FORMATIONS,
  ...Object.keys(BRUSHES),
]

/** All that the player's actions leave behind, besides the selection and the terrain. */
export type PlayerState = {
  /** Where the last drag began, or how far a brush has come. */
  anchorX: number
  anchorY: number
  /** An index of `FORMATIONS`. */
  formation: number
  avoidance: number
  /** How many orders there have been; the place and time of the last. */
  orders: number
  orderX: number
  orderY: number
  orderTime: number
  /** When the selection last changed. */
  selectTime: number
  /** 1 if the last order went to the units that are selected now. */
  isOrdered: number
}

/** Carries out the actions in a frame. */
export class Player {
  readonly state: PlayerState = {
    ...{ anchorX: 0, anchorY: 0, formation: 0, avoidance: 1, selectTime: 0, isOrdered: 0 },
    ...{ orders: 0, orderX: 0, orderY: 0, orderTime: 0 },
  }
  private readonly units: Units
  private readonly terrain: Terrain
  private readonly navigation: Navigation
  private readonly orders: Orders
  private readonly clock: { readonly time: number }

  constructor(
    units: Units,
    terrain: Terrain,
    navigation: Navigation,
    orders: Orders,
    clock: { readonly time: number },
  ) {
    this.units = units
    this.terrain = terrain
    this.navigation = navigation
    this.orders = orders
    this.clock = clock
  }

  act({ point, actions }: Input): void {
    // A recording's point can be any number, and a brush would walk all the way there.
    const within = (value: number, size: number): number => Math.max(-size, Math.min(2 * size, value))
    const at = { x: within(point.x, this.units.width), y: within(point.y, this.units.height) }
    for (const action of actions) this.take(action, at, actions.includes('add'))
  }

  private take(action: string, point: Vec2, adds: boolean): void {
    const { state, units } = this
    const anchor = { x: state.anchorX, y: state.anchorY }
    const brush = Object.hasOwn(BRUSHES, action) ? BRUSHES[action] : undefined
    if (brush) paint(this.terrain, brush, anchor, point)
    if (brush || action === 'anchor') Object.assign(state, { anchorX: point.x, anchorY: point.y })
    else if (action === 'select') this.select(unitsInBox(units, anchor, point), adds)
    else if (action === 'select-unit') this.select([nearestUnit(units, point).unit], adds)
    else if (action === 'select-squad') this.select(this.squadAt(point), adds)
    else if (action === 'select-all') this.select(units.agents, false)
    else if (action === 'select-none') this.select([], false)
    else if (action === 'order') this.order(point)
    else if (action === 'order-facing') this.order(anchor, directionOf(anchor, point))
    else if (action === 'door') this.toggleDoor(point)
    else if (action === 'avoidance-on' || action === 'avoidance-off') this.setAvoidance(action === 'avoidance-on')
    else if (action === 'box' || action === 'line' || action === 'ring') this.setFormation(FORMATIONS.indexOf(action))
  }

  private squadAt(point: Vec2): number[] {
    const { agents, squad } = this.units
    const { unit } = nearestUnit(this.units, point)
    return agents.filter((other) => squad[other] === squad[unit])
  }

  private select(chosen: readonly number[], adds: boolean): void {
    const { isSelected } = this.units
    if (!adds) isSelected.fill(0)
    for (const unit of chosen) isSelected[unit] = 1
    Object.assign(this.state, { selectTime: this.clock.time, isOrdered: 0 })
  }

  private order(to: Vec2, direction?: Vec2): void {
    const { state, units } = this
    const group = selectedUnits(units)
    if (group.length === 0) return
    const goal = this.terrain.nearestFloor(to)
    const front = direction ?? directionOf(centreOf(units, group), goal) ?? pointAt(units.facing, group[0]!)
    this.orders.give(group, { id: ++state.orders, goal, front, formation: state.formation })
    Object.assign(state, { orderX: goal.x, orderY: goal.y, orderTime: this.clock.time, isOrdered: 1 })
  }

  /** The selection takes up the new formation at once: where it was sent if it has one order, or else where it stands. */
  private setFormation(formation: number): void {
    const { units } = this
    const group = selectedUnits(units)
    this.state.formation = formation
    if (group.length === 0) return
    const { id, goal, front } = this.orders.orderOf(group[0]!)
    if (id > 0 && units.agents.every((unit) => (units.order[unit] === id) === (units.isSelected[unit] === 1))) {
      this.order(goal, front)
    } else this.order(centreOf(units, group))
  }

  private setAvoidance(isOn: boolean): void {
    this.state.avoidance = Number(isOn)
    this.navigation.setAvoidance(isOn)
  }

  private toggleDoor(point: Vec2): void {
    const next = this.terrain.under(point) === GROUND.shutDoor ? GROUND.openDoor : GROUND.shutDoor
    for (const cell of this.terrain.doorAt(point)) this.terrain.set(cell, next)
  }
}
