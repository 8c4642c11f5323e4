import { addEntity, createWorld } from 'bitecs'
import { inject } from 'vitest'
import * as picket from '../../src/index.js'

const { action, condition, createBehaviorSystem, defineTree, Status, wrapper } = picket

export const STOCK_NODES = new Map(Object.entries(picket).filter(([, exported]) => exported.type))
export const backend = inject('backend')
export const STATUS_OF = { S: Status.Success, F: Status.Failure, R: Status.Running }
export const letterOf = (status) => 'FSR'[status]

/** A system on the back end under test. Leaf errors are thrown from the tick unless `onError` says otherwise. */
export function setup(blackboard = {}, options = {}) {
  const world = createWorld()
  const onError = (error) => {
    throw error
  }
  const behavior = createBehaviorSystem(world, { blackboard, backend, onError, ...options })
  const spawn = (tree, values?) => {
    const entity = addEntity(world)
    behavior.attach(entity, tree.root ? tree : defineTree('test', tree), values)
    return entity
  }
  /** The agent's statuses over some ticks, as letters. */
  const run = (entity, ticks = 1, dt = 0.125) =>
    Array.from({ length: ticks }, () => {
      behavior.tick(dt)
      return letterOf(behavior.statusOf(entity))
    }).join('')
  return { world, behavior, spawn, run }
}

/** Leaves that play a repeating script and log `+A` on entry, `A` on each call and `-A:cause` on exit. */
export function probes() {
  const log: string[] = []
  const player = (name, script) => {
    let calls = 0
    return () => {
      log.push(name)
      return STATUS_OF[script[calls++ % script.length]]
    }
  }
  const hooks = (name) => ({
    enter: () => void log.push(`+${name}`),
    exit: (_, cause) => void log.push(`-${name}:${cause}`),
  })
  return {
    act: (name, script) => action(name, { ...hooks(name), tick: player(name, script) })(),
    /** An action without hooks. */
    bare: (name, script) => action(name, player(name, script))(),
    ask: (name, script) => condition(name, player(name, script))(),
    wrap: (name, child) => wrapper(name, hooks(name))(child),
    /** What was logged since the last call. */
    take: () => log.splice(0).join(' '),
  }
}

/** Builds `{ type, params, children }` data. A type that is no stock node is looked up with `leaf`. */
export function build(spec, leaf) {
  const children = (spec.children ?? []).map((child) => build(child, leaf))
  if (spec.type === 'subtree') return picket.subtree(defineTree('part', children[0]))
  const builder = STOCK_NODES.get(spec.type) ?? leaf(spec)
  return builder(spec.params ?? {}, ...children)
}
