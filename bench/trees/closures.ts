import { Status } from 'picket-ai'
import {
  cooldown,
  type Node,
  node,
  reactive,
  resuming,
  type Site,
  service,
  type Tick,
  timeLimit,
  wait,
  when,
} from './closure-nodes.js'
import type { Plan } from './plan.js'

const { Failure, Success } = Status

/** A plan as one closure per node, for entities below `length`. */
export function closureTree<B>(plan: Plan<B>, length: number, clock: Site['clock']): Tick<B> {
  return build(plan, { length, clock }).tick
}

function build<B>(plan: Plan<B>, site: Site): Node<B> {
  const children = 'children' in plan ? plan.children : []
  const all = (): Node<B>[] => children.map((child) => build(child, site))
  const body = (): Node<B> => build(children.at(-1)!, site)
  switch (plan.type) {
    case 'check': {
      const { leaf } = plan
      return node((bb) => (leaf(bb) ? Success : Failure))
    }
    case 'effect': {
      const { leaf } = plan
      return node((bb) => {
        leaf(bb)
        return Success
      })
    }
    case 'act':
      return node(plan.leaf)
    case 'sequence':
      return resuming(site, all(), Success)
    case 'selector':
      return resuming(site, all(), Failure)
    case 'reactiveSequence':
      return reactive(site, all(), Success)
    case 'reactiveSelector':
      return reactive(site, all(), Failure)
    case 'wait':
      return wait(site, plan.seconds)
    case 'timeLimit':
      return timeLimit(site, plan.seconds, body())
    case 'cooldown':
      return cooldown(site, plan.seconds, body())
    case 'service': {
      const [task] = plan.children
      if (task.type !== 'effect') throw new Error("a service's task must be an effect")
      return service(site, plan.seconds, task.leaf, body())
    }
    case 'when': {
      const [test] = plan.children
      if (test.type !== 'check') throw new Error("a when's condition must be a check")
      const has = (mode: string): boolean => plan.aborts === mode || plan.aborts === 'both'
      return when(site, { self: has('self'), lowerPriority: has('lowerPriority') }, test.leaf, body())
    }
  }
}
