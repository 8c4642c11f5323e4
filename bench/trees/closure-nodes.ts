// The usual fast design: one closure per node, shared by all agents, with its state in typed arrays by entity.
import { Status } from 'picket-ai'

const { Failure, Running, Success } = Status

/** Picket's allowance for drift in a sum of `dt`. Without it, timers would end on other ticks. */
const SLACK = 1e-7

export type Tick<B> = (bb: B, entity: number) => Status

export interface Node<B> {
  readonly tick: Tick<B>
  /** Absent where there is nothing to forget. */
  readonly abort: ((entity: number) => void) | undefined
  readonly observer: Observer<B> | undefined
}

/** How a selector asks an earlier branch whether it wants to take over. */
interface Observer<B> {
  /** Whether the condition has risen. `open` is false behind a cooldown. */
  readonly fires: (bb: B, entity: number, open: boolean) => boolean
  readonly forget: (entity: number) => void
}

export interface Site {
  /** The length of a column. */
  readonly length: number
  readonly clock: { readonly time: number }
}

export function node<B>(tick: Tick<B>, abort?: Node<B>['abort'], observer?: Observer<B>): Node<B> {
  return { tick, abort, observer }
}

/** `sequence` passes on Success and `selector` on Failure. */
export function resuming<B>({ length }: Site, children: readonly Node<B>[], passOn: Status): Node<B> {
  const ticks = children.map(({ tick }) => tick)
  const running = new Uint8Array(length)
  const abort = abortRunning(running, children)
  const resume: Tick<B> = (bb, entity) => {
    for (let i = Math.max(0, running[entity]! - 1); i < ticks.length; i++) {
      const status = ticks[i]!(bb, entity)
      if (status === passOn) continue
      running[entity] = status === Running ? i + 1 : 0
      return status
    }
    running[entity] = 0
    return passOn
  }

  const observers = children.map(({ observer }) => observer)
  if (!observers.some(Boolean)) return node(resume, abort)
  return node((bb, entity) => {
    const current = running[entity]! - 1
    if (current < 0) for (let i = 0; i < observers.length; i++) observers[i]?.forget(entity)
    for (let i = 0; i < current; i++) {
      if (!observers[i]?.fires(bb, entity, true)) continue
      abort(entity)
      running[entity] = i + 1
      break
    }
    return resume(bb, entity)
  }, abort)
}

export function reactive<B>({ length }: Site, children: readonly Node<B>[], passOn: Status): Node<B> {
  const ticks = children.map(({ tick }) => tick)
  // Like Picket, it keeps no state where no child would notice an abort.
  if (!children.some(({ abort }) => abort)) {
    return node((bb, entity) => {
      for (let i = 0; i < ticks.length; i++) {
        const status = ticks[i]!(bb, entity)
        if (status !== passOn) return status
      }
      return passOn
    })
  }
  const running = new Uint8Array(length)
  const abort = abortRunning(running, children)
  return node((bb, entity) => {
    for (let i = 0; i < ticks.length; i++) {
      const status = ticks[i]!(bb, entity)
      if (status === passOn) continue
      if (running[entity]! > i + 1) abort(entity)
      running[entity] = status === Running ? i + 1 : 0
      return status
    }
    running[entity] = 0
    return passOn
  }, abort)
}

/** `running` holds the running child's number from 1, or 0. */
function abortRunning<B>(running: Uint8Array, children: readonly Node<B>[]): (entity: number) => void {
  return (entity) => {
    if (running[entity] === 0) return
    children[running[entity]! - 1]!.abort?.(entity)
    running[entity] = 0
  }
}

const [OUTSIDE, ADMITTED, INSIDE] = [0, 1, 2]

export function when<B>(
  { length }: Site,
  aborts: { readonly self: boolean; readonly lowerPriority: boolean },
  test: (bb: B) => boolean,
  body: Node<B>,
): Node<B> {
  const { self, lowerPriority } = aborts
  const { tick } = body
  const place = new Uint8Array(length)
  const seen = new Uint8Array(lowerPriority ? length : 0)
  const abort = (entity: number): void => {
    if (place[entity] === INSIDE) body.abort?.(entity)
    place[entity] = OUTSIDE
  }
  const observer: Observer<B> = {
    fires(bb, entity, open) {
      if (!test(bb)) seen[entity] = 0
      else if (open && seen[entity] === 0) {
        seen[entity] = 1
        place[entity] = ADMITTED
        return true
      }
      return false
    },
    forget(entity) {
      seen[entity] = 0
    },
  }
  return node(
    (bb, entity) => {
      if (place[entity] === OUTSIDE || (self && place[entity] === INSIDE)) {
        const holds = test(bb)
        if (lowerPriority) seen[entity] = holds ? 1 : 0
        if (!holds) {
          abort(entity)
          return Failure
        }
      }
      const status = tick(bb, entity)
      place[entity] = status === Running ? INSIDE : OUTSIDE
      return status
    },
    abort,
    lowerPriority ? observer : undefined,
  )
}

export function wait<B>({ length, clock }: Site, seconds: number): Node<B> {
  const deadline = new Float64Array(length)
  return node(
    (_, entity) => {
      if (deadline[entity] === 0) deadline[entity] = clock.time + seconds - SLACK
      if (clock.time < deadline[entity]!) return Running
      deadline[entity] = 0
      return Success
    },
    (entity) => {
      deadline[entity] = 0
    },
  )
}

export function timeLimit<B>({ length, clock }: Site, seconds: number, child: Node<B>): Node<B> {
  const { tick } = child
  const deadline = new Float64Array(length)
  const abort = (entity: number): void => {
    child.abort?.(entity)
    deadline[entity] = 0
  }
  return node((bb, entity) => {
    if (deadline[entity] === 0) deadline[entity] = clock.time + seconds - SLACK
    const status = tick(bb, entity)
    if (status !== Running) deadline[entity] = 0
    else if (clock.time >= deadline[entity]!) {
      abort(entity)
      return Failure
    }
    return status
  }, abort)
}

export function cooldown<B>({ length, clock }: Site, seconds: number, child: Node<B>): Node<B> {
  const { tick, observer } = child
  const until = new Float64Array(length)
  return node(
    (bb, entity) => {
      if (clock.time < until[entity]!) return Failure
      const status = tick(bb, entity)
      if (status !== Running) until[entity] = clock.time + seconds - SLACK
      return status
    },
    // Only a running node is ever aborted here, so it needs no flag to know that its child was entered.
    (entity) => {
      child.abort?.(entity)
      until[entity] = clock.time + seconds - SLACK
    },
    observer && {
      fires: (bb, entity, open) => observer.fires(bb, entity, open && until[entity]! <= clock.time),
      forget: observer.forget,
    },
  )
}

export function service<B>({ length, clock }: Site, interval: number, task: (bb: B) => void, body: Node<B>): Node<B> {
  const { tick } = body
  const due = new Float64Array(length)
  return node(
    (bb, entity) => {
      if (due[entity]! <= clock.time) {
        task(bb)
        due[entity] = clock.time + interval - SLACK
      }
      const status = tick(bb, entity)
      if (status !== Running) due[entity] = 0
      return status
    },
    (entity) => {
      body.abort?.(entity)
      due[entity] = 0
    },
  )
}
