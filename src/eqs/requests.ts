import { capacityFor, resized } from '../core/arrays.js'
import { type EntityHandles, offsetsOf, type Queue } from '../system/index.js'
import { ItemList, type ItemSpace } from './item-list.js'
import type { Plan } from './plan.js'
import { MAX_ITEMS, RUN_MODES, type RunMode } from './query.js'

const [WAITING, ANSWERED, CLOSED] = [0, 1, 2]

const FIELDS = {
  querier: 'entity',
  /** Tells the requests of one querier apart, from 1 up. The node keeps this. */
  ticket: 'number',
  query: 'number',
  mode: { oneOf: RUN_MODES },
  state: { max: CLOSED },
  /** Its items in `answers`, which are in the order of the requests. */
  answerCount: { max: MAX_ITEMS },
  answerStart: 'scratch',
  /** The querier's id, which an exit hook needs after the handle has become invalid. */
  id: 'scratch',
  /** The offset of the querier's previous request, plus 1. */
  sibling: 'scratch',
} as const
const Request = offsetsOf(FIELDS)

/**
 * The queries that trees have asked, each known by its offset in the queue until the next `open` or `compact`. They are
 * answered oldest first, so nobody waits for one who asked later.
 */
export class Requests {
  pending = 0
  /** The oldest that has no answer, while any is pending. */
  next = 0
  private closed = 0
  private readonly rows: Queue
  private readonly answers: ItemList
  private readonly plans: readonly Plan[]
  private readonly handles: EntityHandles
  /** By querier: the offset of its newest request plus 1, or 0. */
  private newest = new Int32Array(0)

  constructor(space: ItemSpace, plans: readonly Plan[]) {
    const { context } = space
    this.rows = context.queue('requests', { ...FIELDS, query: { oneOf: plans.map(({ name }) => name) } })
    this.answers = new ItemList(space, 'answers')
    this.plans = plans
    this.handles = context.entities
  }

  querierOf(at: number): number {
    return this.field(at, Request.id)
  }

  planOf(at: number): Plan {
    return this.plans[this.field(at, Request.query)]!
  }

  modeOf(at: number): RunMode {
    return RUN_MODES[this.field(at, Request.mode)]!
  }

  isAnswered(at: number): boolean {
    return this.field(at, Request.state) === ANSWERED
  }

  /** Returns its ticket. */
  open(querier: number, plan: Plan, mode: RunMode): number {
    if (2 * this.closed > this.rows.count) this.compact()
    let ticket = 1
    while (this.find(querier, ticket) >= 0) ticket++
    const at = this.rows.push()
    const { data } = this.rows
    data[at + Request.querier] = this.handles.handleOf(querier)
    data[at + Request.ticket] = ticket
    data[at + Request.query] = plan.index
    data[at + Request.mode] = RUN_MODES.indexOf(mode)
    data[at + Request.state] = WAITING
    data[at + Request.answerCount] = 0
    data[at + Request.id] = querier
    this.index(at)
    return ticket
  }

  /** -1 if there is none. Without a ticket, any of the querier's. */
  find(querier: number, ticket?: number): number {
    let at = (querier < this.newest.length ? this.newest[querier]! : 0) - 1
    while (at >= 0 && ticket !== undefined && this.field(at, Request.ticket) !== ticket)
      at = this.field(at, Request.sibling) - 1
    return at
  }

  /** Answers `next`. */
  answer(items: ItemList): void {
    const { data } = this.rows
    data[this.next + Request.answerStart] = this.answers.count
    data[this.next + Request.answerCount] = items.count
    for (let i = 0; i < items.count; i++) this.answers.addFrom(items, i)
    this.setState(this.next, ANSWERED)
  }

  readAnswer(at: number, into: ItemList): void {
    into.clear()
    for (let i = 0; i < this.field(at, Request.answerCount); i++)
      into.addFrom(this.answers, this.field(at, Request.answerStart) + i)
  }

  close(at: number): void {
    const { data } = this.rows
    let later = this.find(this.querierOf(at))
    if (later === at) this.newest[this.querierOf(at)] = data[at + Request.sibling]!
    else {
      while (data[later + Request.sibling] !== at + 1) later = this.field(later, Request.sibling) - 1
      data[later + Request.sibling] = data[at + Request.sibling]!
    }
    this.setState(at, CLOSED)
    this.closed++
  }

  /** Drops the closed requests and their answers. */
  compact(): void {
    const { rows, answers } = this
    const { data, end } = rows
    for (let at = 0; at < end; at += Request.width) this.newest[this.querierOf(at)] = 0
    rows.clear()
    answers.clear()
    this.closed = this.pending = 0
    for (let at = 0, first = 0; at < end; at += Request.width) {
      const count = this.field(at, Request.answerCount)
      first += count
      if (this.field(at, Request.state) === CLOSED) continue
      data[at + Request.answerStart] = answers.count
      for (let i = first - count; i < first; i++) answers.addFrom(answers, i)
      const to = rows.push()
      for (let field = 0; field < Request.width; field++) data[to + field] = data[at + field]!
      this.index(to)
    }
  }

  /** Works out the scratch fields again. False if an exit hook has removed the querier that was next, or there is none. */
  afterRestore(): boolean {
    let wasNextKept: boolean | undefined
    const { data, end } = this.rows
    this.newest.fill(0)
    for (let at = 0; at < end; at += Request.width) {
      const querier = this.handles.entityOf(data[at + Request.querier]!)
      if (data[at + Request.state] === WAITING) wasNextKept ??= querier !== null
      if (querier === null) data[at + Request.state] = CLOSED
      else data[at + Request.id] = querier
    }
    this.compact()
    return wasNextKept === true
  }

  private index(at: number): void {
    const querier = this.querierOf(at)
    if (querier >= this.newest.length) this.newest = resized(this.newest, capacityFor(querier + 1))
    this.rows.data[at + Request.sibling] = this.newest[querier]!
    this.newest[querier] = at + 1
    if (this.field(at, Request.state) === WAITING && this.pending++ === 0) this.next = at
  }

  private setState(at: number, state: number): void {
    if (this.field(at, Request.state) === WAITING) this.pending--
    this.rows.data[at + Request.state] = state
    while (this.pending > 0 && this.field(this.next, Request.state) !== WAITING) this.next += Request.width
  }

  private field(at: number, field: number): number {
    return this.rows.data[at + field]! | 0
  }
}
