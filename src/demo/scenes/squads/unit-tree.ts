import {
  type Agent,
  action,
  compare,
  condition,
  type Decorator,
  defineTree,
  effect,
  fromKey,
  isSet,
  Status,
  selector,
  sequence,
  service,
  type Tree,
  timeLimit,
  type Vec2,
  wait,
  when,
  wrapper,
} from 'picket-ai'
import { face, type MoveStatus, wander } from 'picket-ai/navigation'
import { indexByName } from '../../scaffold/field.js'
import { CELL } from './ground.js'
import type { Orders } from './orders.js'

export const SQUAD_STATES = ['Roam', 'March', 'Wade', 'Hold', 'Blocked'] as const
export type StateName = (typeof SQUAD_STATES)[number]
export const STATE: Readonly<Record<StateName, number>> = indexByName(SQUAD_STATES)

const STROLL_SPEED = 24

export interface Unit extends Agent {
  state: number
  readonly order: number
  /** How its walk stands, as navigation reports it. */
  readonly status: MoveStatus
  readonly groundCost: number
  readonly lookAt: Vec2
  /** Where it started. */
  readonly home: Vec2
}

/** The player's orders go straight to navigation, a group at a time. The tree decides what a unit does around them. */
export function createUnitTree(orders: Orders): Tree<Unit> {
  const wayChanged = condition('WayChanged', (bb: Unit) => orders.hasWayChanged(bb.entity))
  const regroup = effect('Regroup', (bb: Unit) => orders.repeat(bb.entity))
  // Navigation does the walking, so these leaves only last for as long as their state does.
  const walk = action('Walk', () => Status.Running)
  const stand = action('Stand', () => Status.Running)

  const march = selector(
    when({ aborts: 'both' }, compare({ key: 'groundCost', is: '>', to: 1 }), inState('Wade')(walk())),
    inState('March')(walk()),
  )
  // A group that is cut off forms up as near as it can, and goes on when a way opens.
  const getThere = service(
    { interval: 0.3, stagger: true },
    sequence(wayChanged(), regroup()),
    selector(when({ aborts: 'both' }, compare({ key: 'status', to: 'moving' }), march), inState('Blocked')(stand())),
  )
  const hold = inState('Hold')(sequence(face({ target: fromKey('lookAt') }), stand()))
  const obey = selector(when({ aborts: 'both' }, compare({ key: 'status', to: 'arrived' }), hold), getThere)
  const roam = sequence(
    wait({ seconds: 3, deviation: 2.8 }),
    timeLimit({ seconds: 2 }, wander({ around: fromKey('home'), radius: 1.5 * CELL, speed: STROLL_SPEED })),
  )
  return defineTree('unit', selector(when({ aborts: 'both' }, isSet({ key: 'order' }), obey), inState('Roam')(roam)))
}

function inState(name: StateName): Decorator<unknown, Unit> {
  return wrapper(name, {
    enter(bb: Unit) {
      bb.state = STATE[name]
    },
  })
}
