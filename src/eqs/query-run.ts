import { Point } from '../spatial/point.js'
import type { Queue } from '../system/index.js'
import { Item, ItemList, type ItemSpace } from './item-list.js'
import type { LinkedTest, Plan } from './plan.js'
import { MAX_ITEMS } from './query.js'

/** An item's outcome. One that a test dropped has that test's index. */
export const KEPT = -1
export const OFF_MAP = -2
export const DESPAWNED = -3

/** Works out one query at a time, item by item. */
export class QueryRun {
  /** Absent while it is idle. */
  plan: Plan | undefined = undefined
  querier = -1
  /** The members of each context, as they were at the start. */
  readonly contexts: ItemList[]
  readonly items: ItemList
  /** In 3D, for each point of a pattern: the member of the generator's context that it lies round. */
  readonly centres: Queue
  /** One for each item that has been tested. */
  readonly outcomes: Queue
  /** By item, then by test. NaN where the test did not run. */
  readonly values: Queue

  /** What a test reads and writes. */
  readonly item: Point = new Point()
  /** Not in a subclass of `Point`, which at the first query would make V8 compile navigation's code again. */
  itemEntity: number | null = null
  readonly member: Point = new Point()
  itemIndex = 0
  memberIndex = 0
  value: number = Number.NaN

  constructor(space: ItemSpace, plans: readonly Plan[], isSaved: boolean) {
    const { context } = space
    const named = (name: string): string | null => (isSaved ? name : null)
    const length = Math.max(0, ...plans.map((plan) => plan.contexts.length))
    this.contexts = Array.from({ length }, (_, i) => new ItemList(space, named(`context ${i}`)))
    this.items = new ItemList(space, named('items'))
    this.centres = context.queue(named('centres'), { member: { max: MAX_ITEMS } })
    this.outcomes = context.queue(named('outcomes'), { outcome: 'number' })
    this.values = context.queue(named('values'), { value: 'number' })
  }

  clear(): void {
    for (let i = 0; i < this.contexts.length; i++) this.contexts[i]!.clear()
    this.items.clear()
    this.centres.clear()
    this.outcomes.clear()
    this.values.clear()
  }

  start(plan: Plan, querier: number): void {
    this.clear()
    this.plan = plan
    this.querier = querier
    for (let i = 0; i < plan.contexts.length; i++) {
      if (!plan.contexts[i]!(querier, this.contexts[i]!)) return
    }
    plan.generate(this)
  }

  /** False once every item is tested, or a game's function has had the query cancelled. */
  get hasWork(): boolean {
    return this.plan !== undefined && this.outcomes.end < this.items.count
  }

  testNext(): void {
    const index = this.outcomes.push()
    this.outcomes.data[index] = this.test(this.plan!, index)
  }

  private test(plan: Plan, index: number): number {
    const { items, item } = this
    const { steps } = plan
    const first = index * steps.length
    for (let i = 0; i < steps.length; i++) this.values.push()
    const values = this.values.data
    for (let i = 0; i < steps.length; i++) values[first + i] = Number.NaN
    if (items.isGone(index)) return DESPAWNED
    items.read(index, item)
    this.itemEntity = items.entityAt(index)
    this.itemIndex = index
    plan.project?.(this)
    if (plan.snap) {
      if (!plan.snap(item)) return OFF_MAP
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
  private measureAgainstContext(step: LinkedTest, index: number): boolean {
    const members = this.contexts[step.context]!
    const itself = this.items.data[index * Item.width + Item.entity]!
    let count = 0
    let least = Infinity
    let most = -Infinity
    let sum = 0
    for (let i = 0; i < members.count; i++) {
      if (itself !== 0 && members.data[i * Item.width + Item.entity] === itself) continue
      members.read(i, this.member)
      this.memberIndex = i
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
