import { ENTITY_LIMIT } from '../core/arrays.js'
import { checkOptions, describe, PicketError } from '../core/errors.js'
import { checkedNumber, checkSeconds } from '../core/settings.js'
import type { WorldPoint } from '../spatial/axes.js'
import { type Plane, positionPlane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import { checkFilter, isWithin, type Shape, type ShapeFilter, shapeAt } from '../spatial/shapes.js'
import {
  type AnyBehaviorSystem,
  defineSystem,
  offsetsOf,
  type Queue,
  type SystemContext,
  type Table,
  type TickCheck,
} from '../system/index.js'
import type { DetailLevel, Lod, LodOptions } from './api.js'

const RING = 0x9aa7ff
const VIEWER = { x: 'number', y: 'number', height: 'number' } as const
const Viewer = offsetsOf(VIEWER)

const lod = defineSystem('level of detail', {
  creator: 'createLod',
  needsTrees: true,
  create: (context, options: LodOptions) => new LodSystem(context, options),
})

/** Gives distant agents fewer turns. A behavior system has one, whose snapshots hold its state. */
export function createLod(behavior: AnyBehaviorSystem, options: LodOptions): Lod {
  return lod.create(behavior, options)
}

class LodSystem implements Lod {
  private readonly context: SystemContext
  private readonly position: Plane
  private readonly members: Table
  private readonly edges: Float64Array
  /** Frozen, so that V8 keeps each number boxed, and passing one allocates nothing. */
  private readonly intervals: readonly number[]
  private readonly slack: number
  private readonly sweepTicks: number
  private readonly viewers: Queue
  private readonly sweep: { next: number; isDisabled: number }
  private readonly tickCheck: TickCheck
  private readonly point = new Point()

  constructor(context: SystemContext, options: LodOptions) {
    checkOptions('createLod', options, ['position', 'up', 'levels', 'hysteresis', 'sweepTicks'])
    this.context = context
    this.position = positionPlane(options)
    if (options.up) context.setting('up', options.up)
    this.edges = edgesOf(options.levels)
    this.intervals = Object.freeze(
      options.levels.map(({ interval }, i) => checkedNumber(`levels[${i}].interval`, interval, { min: 0 })),
    )
    this.slack = 1 + checkedNumber('hysteresis', options.hysteresis ?? 0.1, { min: 0 })
    this.sweepTicks = checkedNumber('sweepTicks', options.sweepTicks ?? 16, { integer: true, min: 1 })
    this.members = context.table('members', { level: 'number' })
    this.viewers = context.queue('viewers', { ...VIEWER, height: this.position.heightField })
    this.sweep = context.numbers('sweep', { next: { max: ENTITY_LIMIT }, isDisabled: { max: 1 } })
    this.tickCheck = context.checkTicks('agents never change level', () => this.members.count > 0)
  }

  tick(dt: number): void {
    this.context.assertUsable()
    checkSeconds('dt', dt)
    this.tickCheck.note(dt)
    const { count } = this.members
    const first = this.sweep.next < count ? this.sweep.next : 0
    this.sweep.next = Math.min(count, first + (((count + this.sweepTicks - 1) / this.sweepTicks) | 0))
    for (let row = first; row < this.sweep.next; row++) this.updateLevel(row)
  }

  add(entity: number): void {
    this.context.assertUsable()
    this.position.checkRoom(entity)
    if (this.members.rowOf(entity) >= 0) return
    const row = this.members.add(entity)
    // Starts at the last level, so that hysteresis does not keep it at a nearer one.
    this.members.data[row] = this.edges.length - 1
    this.updateLevel(row)
  }

  remove(entity: number): void {
    if (this.members.rowOf(entity) < 0) return
    this.members.remove(entity)
    this.context.agents.setInterval(entity, 0)
  }

  setViewers(viewers: readonly WorldPoint[]): void {
    if (!Array.isArray(viewers)) throw new PicketError(`viewers must be a list of points, got ${describe(viewers)}`)
    const { position, point } = this
    for (let i = 0; i < viewers.length; i++) position.check('a viewer', viewers[i]!)
    this.viewers.clear()
    for (let i = 0; i < viewers.length; i++) {
      if (!position.adopt(viewers[i]!, point).isFinite()) continue
      const at = this.viewers.push()
      this.viewers.data[at + Viewer.x] = point.x
      this.viewers.data[at + Viewer.y] = point.y
      this.viewers.data[at + Viewer.height] = point.height
    }
  }

  setEnabled(enabled: boolean): void {
    if (typeof enabled !== 'boolean') throw new PicketError(`enabled must be true or false, got ${describe(enabled)}`)
    this.sweep.isDisabled = enabled ? 0 : 1
  }

  levelOf(entity: number): number | undefined {
    const row = this.members.rowOf(entity)
    return row < 0 ? undefined : this.members.data[row]! | 0
  }

  shapes(filter: ShapeFilter = {}): Shape[] {
    checkFilter(filter)
    const { point } = this
    const rings: Shape[] = []
    for (let at = 0; !this.sweep.isDisabled && at < this.viewers.end; at += Viewer.width) {
      point.x = this.viewers.data[at + Viewer.x]!
      point.y = this.viewers.data[at + Viewer.y]!
      point.height = this.viewers.data[at + Viewer.height]!
      for (const radius of this.edges.subarray(0, -1)) {
        if (isWithin(filter.within, point.x, point.y, radius))
          rings.push({ kind: 'circle', ...shapeAt(this.position, point), radius, color: RING })
      }
    }
    return rings
  }

  dispose(): void {
    while (this.members.count > 0) this.remove(this.members.entities[this.members.count - 1]!)
  }

  /** An agent at NaN is at the last level. */
  private updateLevel(row: number): void {
    const { edges } = this
    const { data: viewers, end } = this.viewers
    const { agents } = this.context
    const { data, entities } = this.members
    const entity = entities[row]!
    const x = this.position.x[entity]!
    const y = this.position.y[entity]!
    const { heights } = this.position
    const height = heights === undefined ? 0 : heights[entity]!
    let squared = this.sweep.isDisabled ? 0 : Infinity
    for (let at = 0; at < end; at += Viewer.width) {
      const dx = viewers[at + Viewer.x]! - x
      const dy = viewers[at + Viewer.y]! - y
      const dh = viewers[at + Viewer.height]! - height
      const other = dx * dx + dy * dy + dh * dh
      if (other < squared) squared = other
    }
    const away = Math.sqrt(squared)
    let level = 0
    while (away > edges[level]! * (level === data[row] ? this.slack : 1)) level++
    data[row] = level
    // Set on every visit, since an agent that is attached anew starts without an interval.
    agents.setInterval(entity, this.intervals[level]!)
  }
}

function edgesOf(levels: readonly DetailLevel[]): Float64Array {
  if (!Array.isArray(levels) || levels.length === 0)
    throw new PicketError(`levels must be a list, got ${describe(levels)}`)
  return Float64Array.from(levels, (level: DetailLevel, i) => {
    checkOptions(`levels[${i}]`, level, ['within', 'interval'])
    if (i < levels.length - 1)
      return checkedNumber(`levels[${i}].within`, level.within, { above: levels[i - 1]?.within ?? 0 })
    if ((level.within ?? Infinity) === Infinity) return Infinity
    throw new PicketError('the last level is for everyone further out, so leave out its "within"')
  })
}
