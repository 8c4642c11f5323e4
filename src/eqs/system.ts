import { isEntityId } from '../core/arrays.js'
import { checkOptions, describe, messageOf, PicketError, unknownName } from '../core/errors.js'
import { checkSeconds, lookUp } from '../core/settings.js'
import { mapSetOf } from '../navigation/custom-maps.js'
import { mapCopier } from '../navigation/map-copier.js'
import type { CustomNavMap, NavMap } from '../navigation/nav-map.js'
import { checkFilter, type Shape, type ShapeFilter } from '../spatial/shapes.js'
import type { Queue, TickCheck } from '../system/index.js'
import type { ExplainedItem, Queries, ScoredItem } from './api.js'
import { ItemList } from './item-list.js'
import type { Environment } from './linker.js'
import type { Plan } from './plan.js'
import { RUN_MODES, type RunMode } from './query.js'
import { QueryRun } from './query-run.js'
import { Recent } from './recent.js'
import { Requests } from './requests.js'
import { choose, explain, score } from './scoring.js'

/** An item with cheap tests takes about as long as searching this many cells. */
const CELLS_PER_ITEM = 4

export class QuerySystem implements Omit<Queries, 'dispose'> {
  readonly environment: Environment
  readonly plans: ReadonlyMap<string, Plan>
  readonly requests: Requests
  /** The latest answer, whoever it was for. */
  readonly result: ItemList
  /** The work on `requests.next`, if it has begun. */
  private readonly queuedRun: QueryRun
  /** Has a row while that is so, which makes a restore refuse another version of the query. */
  private readonly running: Queue
  /** For `run` and `explain`, which must not disturb a query that is half done. */
  private readonly immediateRun: QueryRun
  private readonly recent: Recent
  private readonly budget: number
  private readonly onError: (error: PicketError) => void
  private readonly tickCheck: TickCheck
  private isBusy = false

  constructor(environment: Environment, plans: readonly Plan[], budget: number, onError: (error: PicketError) => void) {
    const { context } = environment
    this.environment = environment
    this.plans = new Map(plans.map((plan) => [plan.name, plan]))
    this.requests = new Requests(environment, plans)
    this.result = new ItemList(environment)
    this.queuedRun = new QueryRun(environment, plans, true)
    this.running = context.queue('running', {
      query: { oneOf: plans.map((plan) => `${plan.name}, version ${plan.fingerprint}`) },
    })
    this.immediateRun = new QueryRun(environment, plans, false)
    this.recent = new Recent(environment)
    this.budget = budget
    this.onError = onError
    this.tickCheck = context.checkTicks('runQuery gets no answer', () => this.pending > 0)
    const { pathfinder } = environment
    if (pathfinder)
      context.copier(
        mapCopier({ maps: () => pathfinder.maps, given() {}, goBackTo: (maps) => pathfinder.setMaps(maps) }),
      )
    context.on({
      beforeSnapshot: () => {
        this.assertIdle('takeSnapshot, restoreSnapshot, hashState, save and rewind')
        this.requests.compact()
      },
      afterRestore: () => this.afterRestore(),
      onRestart: (querier) => {
        for (let at = this.requests.find(querier); at >= 0; at = this.requests.find(querier)) this.close(at)
      },
    })
  }

  get pending(): number {
    return this.requests.pending
  }

  tick(dt: number): void {
    const { requests } = this
    checkSeconds('dt', dt)
    this.tickCheck.note(dt)
    this.begin('tick')
    try {
      // A query without items costs one, so that the budget bounds those too.
      for (let left = this.budget; left > 0 && requests.pending > 0; ) left -= Math.max(1, this.work(left))
    } finally {
      this.isBusy = false
    }
  }

  setMap(map: NavMap | CustomNavMap): void {
    const { context, pathfinder, radii } = this.environment
    context.assertUsable()
    this.assertIdle('setMap')
    if (!pathfinder) throw new PicketError('setMap needs queries that were created with the option "map"')
    const maps = mapSetOf(map, this.environment.position)
    for (const radius of radii) maps.forRadius({ radius }).prepare()
    pathfinder.setMaps(maps)
  }

  run(query: string, querier: number, options: { readonly mode?: RunMode } = {}): ScoredItem[] {
    checkOptions('run', options, ['mode'])
    const { mode = 'best' } = options
    if (!RUN_MODES.includes(mode)) throw new PicketError(unknownName('mode', mode, RUN_MODES))
    this.choose(this.immediateRun, this.testAtOnce('run', query, querier), mode)
    return this.result.ranked()
  }

  explain(query: string, querier: number): ExplainedItem[] {
    const { stream } = this.environment
    const before = stream[0]!
    const plan = this.testAtOnce('explain', query, querier)
    stream[0] = before
    return explain(this.immediateRun, plan)
  }

  shapes(filter: ShapeFilter = {}): Shape[] {
    checkFilter(filter)
    return this.recent.shapes(filter)
  }

  close(request: number): void {
    if (request === this.requests.next && !this.requests.isAnswered(request)) this.endRun()
    this.requests.close(request)
  }

  dispose(): void {
    this.recent.clear()
  }

  /** Spends about `budget` on the next request, and returns how much. A game's function may close it at any point. */
  private work(budget: number): number {
    const { queuedRun: run, requests, result } = this
    const querier = requests.querierOf(requests.next)
    const plan = requests.planOf(requests.next)
    let spent = 0
    try {
      if (!run.plan) {
        const at = this.running.push()
        this.running.data[at] = plan.index
        run.start(plan, querier)
      }
      while (spent < budget && run.hasWork) spent += this.testNext()
    } catch (thrown) {
      result.clear()
      if (run.plan) this.deliver(querier)
      this.onError(failure(plan, querier, thrown))
      return spent + 1
    } finally {
      // A run that was closed from inside may have added rows since.
      if (!run.plan) run.clear()
    }
    if (run.plan && !run.hasWork) {
      this.choose(run, plan, requests.modeOf(requests.next))
      this.deliver(querier)
    }
    return spent
  }

  /** Returns what the item counts for. */
  private testNext(): number {
    const { pathfinder } = this.environment
    if (pathfinder) pathfinder.work = 0
    this.queuedRun.testNext()
    return pathfinder ? 1 + ((pathfinder.work / CELLS_PER_ITEM) | 0) : 1
  }

  private deliver(querier: number): void {
    this.endRun()
    this.requests.answer(this.result)
    this.environment.context.agents.wake(querier)
  }

  private endRun(): void {
    this.queuedRun.plan = undefined
    this.queuedRun.clear()
    this.running.clear()
  }

  private afterRestore(): void {
    const { requests, queuedRun } = this
    const wasNextKept = requests.afterRestore()
    if (!this.environment.context.isReplaying()) this.recent.clear()
    if (this.running.count === 0 || !wasNextKept) this.endRun()
    else {
      queuedRun.plan = requests.planOf(requests.next)
      queuedRun.querier = requests.querierOf(requests.next)
    }
  }

  private choose(run: QueryRun, plan: Plan, mode: RunMode): void {
    score(run, plan)
    choose(run, mode, this.environment.stream, this.result)
    if (!this.environment.context.isReplaying()) this.recent.record(run, this.result)
  }

  private testAtOnce(call: string, query: string, querier: number): Plan {
    const { immediateRun } = this
    const { context, stream } = this.environment
    const plan = lookUp('query', query, this.plans)
    if (!isEntityId(querier) || context.entities.handleOf(querier) === 0) {
      throw new PicketError(`entity ${describe(querier)} does not exist`)
    }
    if (plan.readsKeys && !context.agents.has(querier)) {
      throw new PicketError(`query ${describe(query)} reads keys, but entity ${querier} has no tree attached`)
    }
    const before = stream[0]!
    this.begin(call)
    try {
      immediateRun.start(plan, querier)
      while (immediateRun.hasWork) immediateRun.testNext()
      return plan
    } catch (thrown) {
      stream[0] = before
      throw failure(plan, querier, thrown)
    } finally {
      this.isBusy = false
    }
  }

  private begin(call: string): void {
    this.environment.context.assertUsable()
    this.assertIdle(call)
    this.isBusy = true
    this.environment.calls++
    // No flood outlives the call, so snapshots need hold none.
    this.environment.pathfinder?.resetFloods()
  }

  private assertIdle(call: string): void {
    if (this.isBusy) throw new PicketError(`${call} cannot be called while a query is being worked out`)
  }
}

function failure({ name }: Plan, querier: number, cause: unknown): PicketError {
  return new PicketError(`query ${describe(name)}, entity ${querier}: ${messageOf(cause)}`, { cause })
}
