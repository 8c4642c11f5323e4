// Checks what a game passes to navigation's calls.
import { checkOptions, describe, PicketError } from '../core/errors.js'
import { checkedNumber, refuseSetting } from '../core/settings.js'
import type { Axes } from '../spatial/axes.js'
import { Point } from '../spatial/point.js'
import type { GroupOptions, MoveOptions, WalkerOptions } from './api.js'
import { FORMATIONS } from './groups/formations.js'

export function checkBoolean(name: string, value: boolean | undefined): void {
  if (typeof (value ?? false) !== 'boolean') refuseSetting(name, 'true or false', value)
}

export function checkMoveOptions(options: MoveOptions): void {
  checkOptions('moveTo', options, ['acceptance', 'speed', 'partial', 'settle', 'lead'])
  checkBoolean('partial', options.partial)
  checkBoolean('settle', options.settle)
  checkedNumber('lead', options.lead ?? 0, { min: 0 })
  checkedNumber('acceptance', options.acceptance ?? 0, { min: 0 })
  checkedNumber('speed', options.speed ?? 0, { min: 0 })
}

export function checkWalkerOptions(options: WalkerOptions, maxRadius: number): void {
  checkOptions('add', options, ['radius', 'speed', 'pushable'])
  checkBoolean('pushable', options.pushable)
  if (options.radius !== undefined) checkedNumber('radius', options.radius, { min: 0, max: maxRadius })
  if (options.speed !== undefined) checkedNumber('speed', options.speed, { min: 0 })
}

/** The options, with `facing` on the ground's axes. */
export function checkedGroupOptions(options: GroupOptions, axes: Axes): GroupOptions {
  checkOptions('moveGroup', options, ['formation', 'facing', 'spacing', 'speed', 'partial'])
  const formation = options.formation ?? 'box'
  if (!FORMATIONS.has(formation)) {
    const known = [...FORMATIONS.keys()].join(', ')
    throw new PicketError(`unknown formation ${describe(formation)}; the formations are ${known}`)
  }
  checkedNumber('spacing', options.spacing ?? 0, { min: 0 })
  checkedNumber('speed', options.speed ?? 0, { min: 0 })
  checkBoolean('partial', options.partial)
  if (options.facing === undefined) return options
  const { x, y } = axes.take('facing', options.facing, new Point())
  if (!Number.isFinite(x + y) || (x === 0 && y === 0))
    throw new PicketError(`facing must be a direction, got ${x}, ${y}`)
  return { ...options, facing: { x, y } }
}
