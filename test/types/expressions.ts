import { type Agent, createBehaviorEngine, defineTree, key, scored, sequence, wait, waitForEvent } from 'picket-ai'
import { act, addFunctions, check, defineFunction, expr } from 'picket-ai/expr'

const behavior = createBehaviorEngine({ blackboard: { health: key.f32() } })
const root = sequence(check('health > 0', 'IsAlive'), act(['health--']), wait({ seconds: expr('health') }))
behavior.attach(1, defineTree('tree', scored({ score: expr('1') }, root)))

// @ts-expect-error only a number can be an expression
waitForEvent({ event: expr('1') })

addFunctions(
  behavior,
  defineFunction('threat', {
    params: ['entity', 'vec2', 'string'],
    returns: 'number',
    call: (bb: Agent & { health: number }, foe, at, name) => bb.health + (foe ?? 0) + at.x + name.length,
  }),
)

// @ts-expect-error it returns another type than it declares
defineFunction('wrong', { returns: 'boolean', call: () => 1 })
// @ts-expect-error an entity may be null
defineFunction('unsafe', { params: ['entity'], call: (_: Agent, foe: number) => foe })
