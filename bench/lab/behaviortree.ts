import { createRequire } from 'node:module'
import { ATTACK_RANGE, CHASE_RANGE } from '#scenes/guard'
import type { Subject } from '../harness/case.js'
import type { Field } from './field.js'
import { createMoves } from './moves.js'

/** The package has no types. These cover what is used here, where a blackboard is an entity id. */
interface Library {
  Task: new (blueprint: { run(entity: number): boolean }) => object
  Selector: new (blueprint: { nodes: object[] }) => object
  BehaviorTree: new (options: { tree: object; blackboard: number }) => { step(): void }
}

const { BehaviorTree, Selector, Task }: Library = createRequire(import.meta.url)('behaviortree')

/**
 * It cannot interrupt a running task, so every task succeeds at once. Each node visited is dear, so the range checks
 * are folded into the tasks. All agents share the nodes.
 */
export const behaviortree: Subject<Field> = {
  name: 'behaviortree',
  maxAgents: 10_000,
  slow: true,
  start(field) {
    const { isInRange, attack, chase, patrol } = createMoves(field)
    const tree = new Selector({
      nodes: [
        new Task({
          run(entity) {
            if (!isInRange(entity, ATTACK_RANGE)) return false
            attack(entity)
            return true
          },
        }),
        new Task({
          run(entity) {
            if (!isInRange(entity, CHASE_RANGE)) return false
            chase(entity)
            return true
          },
        }),
        new Task({
          run(entity) {
            patrol(entity)
            return true
          },
        }),
      ],
    })
    const trees: { step(): void }[] = []
    return {
      attach: (entity) => void trees.push(new BehaviorTree({ tree, blackboard: entity })),
      tick() {
        for (let i = 0; i < trees.length; i++) trees[i]!.step()
      },
    }
  },
}
