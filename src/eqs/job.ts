import type { EntityRefs } from '../runtime/entity-refs.js'
import { Point } from '../spatial/point.js'
import { HANDLE, Places, WIDTH } from './places.js'
import type { Plan, Step } from './plan.js'
import { MAX_ITEMS } from './query.js'

/** An item's fate. One that a test dropped has that test's index. */
export const KEPT = -1
export const OFF_MAP = -2
export const DESPAWNED = -3

class Item extends Point {
  entity: number | null = null
}

/** The room in which one query at a time is worked out, item by item. */
export class Job {
  /** Absent while the job is idle. */
  plan: Plan | undefined = undefined
  querier = -1
  /** The places of each context, as they were at the start. */
  readonly contexts: Places[]
  readonly items: Places
  /** How many items have been judged. */
  judged = 0
  readonly fates: Int8Array
  /** By item, then by test. NaN where the test did not run. */
  readonly values: Float64Array

  /** What a test reads and writes. */
  readonly item: Item = new Item()
  readonly member: Point = new Point()
  value: number = Number.NaN

  constructor(plans: readonly Plan[], refs: EntityRefs) {
    const most = (count: (plan: Plan) => number): number => plans.reduce((max, plan) => Math.max(max, count(plan)), 0)
    this.contexts = Array.from({ length: most((plan) => plan.contexts.length) }, () => new Places(refs))
    this.items = new Places(refs)
    this.fates = new Int8Array(MAX_ITEMS)
    this.values = new Float64Array(MAX_ITEMS * most((plan) => plan.tests.length))
  }

  start(plan: Plan, querier: number): void {
    this.plan = plan
    this.querier = querier
    this.judged = 0
    this.items.count = 0
    for (let i = 0; i < plan.contexts.length; i++) {
      this.contexts[i]!.count = 0
      if (!plan.contexts[i]!(querier, this.contexts[i]!)) return
    }
    plan.generate(this)
  }

  /** False once every item is judged, or a game's function has had the query cancelled. */
  get hasWork(): boolean {
    return this.plan !== undefined && this.judged < this.items.count
  }

  judgeNext(): void {
    const index = this.judged++
    this.fates[index] = this.judge(this.plan!, index)
  }

  private judge(plan: Plan, index: number): number {
    const { items, item, values } = this
    const { steps } = plan
    const first = index * steps.length
    for (let i = 0; i < steps.length; i++) values[first + i] = Number.NaN
    if (items.isGone(index)) return DESPAWNED
    items.read(index, item)
    item.entity = items.entityAt(index)
    if (plan.settle) {
      if (!plan.settle(item)) return OFF_MAP
      items.move(index, item)
    }
    for (let i = 0; i < steps.length && this.plan; i++) {
      const step = steps[i]!
      if (step.context < 0) step.measure(this)
      else if (!this.measureAgainstContext(step, index)) continue
      const { value } = this
      values[first + step.index] = value
      const passes = Number.isFinite(value) && value >= step.min && value <= step.max
      if (!passes || (step.refusesZero && value === 0)) return step.index
    }
    return KEPT
  }

  /** False if there is nobody to measure against. An entity is not measured against itself. */
  private measureAgainstContext(step: Step, index: number): boolean {
    const members = this.contexts[step.context]!
    const itself = this.items.data[index * WIDTH + HANDLE]!
    let count = 0
    let least = Infinity
    let most = -Infinity
    let sum = 0
    for (let i = 0; i < members.count; i++) {
      if (itself !== 0 && members.data[i * WIDTH + HANDLE] === itself) continue
      members.read(i, this.member)
      step.measure(this)
      count++
      least = Math.min(least, this.value)
      most = Math.max(most, this.value)
      sum += this.value
    }
    this.value = step.combine === 'min' ? least : step.combine === 'max' ? most : sum / count
    return count > 0
  }
}
