import type { Vec2 } from 'picket-ai'
import type { Walls } from 'picket-ai/spatial'
import { pointAt } from '../../scaffold/field.js'
import type { Drawing } from '../../scaffold/view.js'
import { agentsOnScreen, detailAlpha } from '../../scaffold/view-camera.js'
import { dynamicLayer } from '../../scaffold/view-layers.js'
import { SIGHT, STATE } from './guard.js'
import { CELL } from './layout.js'
import type { FortressSimulation } from './simulation.js'
import { GUARD_LOOKS } from './view-guards.js'

const RAYS = 14
/** If two adjacent rays differ in length by more than this, a corner lies between them. Bisection finds it. */
const CORNER_GAP = 14
const BISECTIONS = 4
/** In a mob, more than these would hide the floor. */
const MAX_ALERT_CONES = 8
const CALM = 0xf2e6a0

/** What each guard on screen can see. */
export function drawCones(game: FortressSimulation): Drawing {
  const { position, facing, state, layout } = game
  return dynamicLayer((gfx, view) => {
    const strength = detailAlpha(view)
    if (strength === 0) return
    const guards = agentsOnScreen(game, view, SIGHT.radius).filter((guard) => state[guard] !== STATE.Down)
    const alert = guards.filter((guard) => state[guard] !== STATE.Patrol).length
    const thinning = Math.min(1, MAX_ALERT_CONES / alert)
    for (const guard of guards) {
      const eye = pointAt(position, guard)
      const isCalm = state[guard] === STATE.Patrol
      gfx.poly(outline(layout.walls, eye, Math.atan2(facing.y[guard]!, facing.x[guard]!)))
      gfx.fill({
        color: isCalm ? CALM : GUARD_LOOKS[state[guard]!]!.color,
        alpha: strength * (isCalm ? 0.13 : Math.max(0.02, 0.14 * thinning)),
      })
    }
  })
}

function outline(walls: Walls, eye: Vec2, heading: number): number[] {
  const points = [eye.x, eye.y]
  const add = (angle: number, reach: number): void => {
    points.push(eye.x + Math.cos(angle) * reach, eye.y + Math.sin(angle) * reach)
  }
  const refine = (from: number, fromReach: number, to: number, toReach: number, bisections: number): void => {
    if (bisections === 0 || Math.abs(toReach - fromReach) < CORNER_GAP) return
    const middle = (from + to) / 2
    const reach = castRay(walls, eye, middle)
    refine(from, fromReach, middle, reach, bisections - 1)
    add(middle, reach)
    refine(middle, reach, to, toReach, bisections - 1)
  }
  const step = (2 * SIGHT.halfAngle) / RAYS
  let last = 0
  for (let ray = 0; ray <= RAYS; ray++) {
    const angle = heading - SIGHT.halfAngle + ray * step
    const reach = castRay(walls, eye, angle)
    if (ray > 0) refine(angle - step, last, angle, reach, BISECTIONS)
    add(angle, reach)
    last = reach
  }
  return points
}

/** How far it is to the first wall, or to the end of sight. */
function castRay(walls: Walls, { x, y }: Vec2, angle: number): number {
  const dx = Math.cos(angle)
  const dy = Math.sin(angle)
  let column = Math.floor(x / CELL)
  let row = Math.floor(y / CELL)
  for (;;) {
    const toColumn = dx === 0 ? Infinity : ((column + Number(dx > 0)) * CELL - x) / dx
    const toRow = dy === 0 ? Infinity : ((row + Number(dy > 0)) * CELL - y) / dy
    const reach = Math.min(toColumn, toRow)
    if (!(reach < SIGHT.radius)) return SIGHT.radius
    if (toColumn < toRow) column += Math.sign(dx)
    else row += Math.sign(dy)
    if (walls.isBlocked(column, row)) return reach
  }
}
