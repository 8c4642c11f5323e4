import {
  type Agent,
  action,
  condition,
  defineTree,
  type Leaf,
  param,
  reactiveSelector,
  reactiveSequence,
  Status,
  type Tree,
  type Vec2,
} from 'picket-ai'

export const GUARD_STATES: readonly string[] = ['Patrol', 'Chase', 'Attack']

export const ATTACK_RANGE = 60
export const CHASE_RANGE = 220

/** Each file copies these into constants of its own. V8 folds those, but reads an exported one on every use. */
export const GUARD = { PATROL: 0, CHASE: 1, ATTACK: 2, CHASE_SPEED: 220, PATROL_SPEED: 90, ARRIVAL: 4 } as const
const { PATROL, CHASE, ATTACK, CHASE_SPEED, PATROL_SPEED, ARRIVAL } = GUARD

export interface Guard extends Agent {
  readonly position: Vec2
  /** The two ends of its route. */
  readonly home: Vec2
  readonly post: Vec2
  readonly player: Vec2
  homeward: boolean
  state: number
}

export const isPlayerInRange: Leaf<{ range: number }, Guard> = condition('IsPlayerInRange', {
  params: { range: param.number({ min: 0 }) },
  check({ position, player }: Guard, { range }) {
    const dx = player.x - position.x
    const dy = player.y - position.y
    return dx * dx + dy * dy <= range * range
  },
})

export const attackPlayer: Leaf<unknown, Guard> = action('AttackPlayer', (bb: Guard) => {
  bb.state = ATTACK
  return Status.Success
})

export const chasePlayer: Leaf<unknown, Guard> = action('ChasePlayer', (bb: Guard) => {
  bb.state = CHASE
  const { position, player } = bb
  const dx = player.x - position.x
  const dy = player.y - position.y
  const length = Math.sqrt(dx * dx + dy * dy)
  if (length > 0.0001) {
    const stride = (CHASE_SPEED * bb.dt) / length
    position.x += dx * stride
    position.y += dy * stride
  }
  return Status.Running
})

export const patrol: Leaf<unknown, Guard> = action('Patrol', (bb: Guard) => {
  bb.state = PATROL
  const { position, homeward } = bb
  const dx = (homeward ? bb.home.x : bb.post.x) - position.x
  const dy = (homeward ? bb.home.y : bb.post.y) - position.y
  const length = Math.sqrt(dx * dx + dy * dy)
  if (length <= ARRIVAL) {
    bb.homeward = !homeward
    return Status.Success
  }
  const stride = (PATROL_SPEED * bb.dt) / length
  position.x += dx * stride
  position.y += dy * stride
  return Status.Running
})

export const guardTree: Tree<Guard> = defineTree(
  'guard',
  reactiveSelector(
    reactiveSequence(isPlayerInRange({ range: ATTACK_RANGE }), attackPlayer()),
    reactiveSequence(isPlayerInRange({ range: CHASE_RANGE }), chasePlayer()),
    patrol(),
  ),
)
