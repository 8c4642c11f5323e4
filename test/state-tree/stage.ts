import { state } from '../../src/state-tree/index.js'
import { probes, setup } from '../support/harness.js'

export const named = (name, ...children) => state({ name }, ...children)

/** One agent at a time, and leaves that log what happens to it. */
export function stage(blackboard = {}) {
  const { behavior, spawn, run } = setup(blackboard)
  const leaves = probes()
  let agent: number | undefined
  return {
    ...leaves,
    behavior,
    start(tree, values?) {
      if (agent !== undefined) behavior.detach(agent)
      agent = spawn(tree, values)
      return agent
    },
    send: (event) => behavior.send(agent, event),
    /** The log of each tick, with the tree's status unless that is Running. */
    ticks: (count) =>
      Array.from({ length: count }, () => {
        const status = run(agent)
        return `${leaves.take()}${status === 'R' ? '' : ` = ${status}`}`.trim()
      }),
  }
}
