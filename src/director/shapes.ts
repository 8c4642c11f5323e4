import type { Plane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import { isWithin, type Shape, type ShapeFilter, shapeAt, shapeThrough } from '../spatial/shapes.js'
import type { Table } from '../system/index.js'
import type { Aggression } from './aggression.js'
import type { Director } from './api.js'
import { Claim, type Claims, COMMITTED, GRANTED } from './claims.js'
import type { Settings } from './settings.js'

interface DirectorState extends Pick<Director, 'targetOf'> {
  readonly aggression: Aggression
  readonly claims: Claims
  readonly targets: Table
  readonly position: Plane
  readonly settings: Settings
}

const AGGRESSIVE = 0xffb347
const HOLDER = 0xff5d5d
const COMMITTED_HOLDER = 0xffffff

export function directorShapes(director: DirectorState, { entity, within }: ShapeFilter): Shape[] {
  const { aggression, claims, targets, position, settings } = director
  const [here, there] = [new Point(), new Point()]
  const isShown = (one: number): boolean =>
    (entity === undefined || entity === one) && position.read(one, here) && isWithin(within, here.x, here.y)
  const shapes: Shape[] = []

  for (const enemy of aggression.enemies.entities.subarray(0, aggression.enemies.count)) {
    if (director.targetOf(enemy) !== null && isShown(enemy))
      shapes.push({ kind: 'point', ...shapeAt(position, here), color: AGGRESSIVE })
  }
  const holders = new Int32Array(targets.count * claims.pools)
  for (let at = 0; at < claims.limit; at += Claim.width) {
    if (claims.stateAt(at) < GRANTED) continue
    const row = targets.rowOf(claims.targetAt(at) ?? -1)
    if (row >= 0) holders[row * claims.pools + claims.poolAt(at)]!++
    if (!isShown(claims.enemyAt(at))) continue
    if (!position.read(claims.targetAt(at) ?? -1, there)) continue
    const color = claims.stateAt(at) === COMMITTED ? COMMITTED_HOLDER : HOLDER
    shapes.push({ kind: 'line', ...shapeThrough(position, [here, there]), color })
    shapes.push({ kind: 'text', ...shapeAt(position, here), text: settings.names[claims.poolAt(at)]!, color })
  }
  for (const target of targets.entities.subarray(0, targets.count)) {
    if (!isShown(target)) continue
    const lines = settings.names.map((name, pool) => {
      const count = settings.counts[pool]
      return `${name} ${holders[targets.rowOf(target) * claims.pools + pool]}/${count === Infinity ? '∞' : count}`
    })
    shapes.push({ kind: 'text', ...shapeAt(position, here), text: lines.join('  '), color: COMMITTED_HOLDER })
  }
  return shapes
}
