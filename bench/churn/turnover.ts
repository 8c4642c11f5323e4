import { addComponent, addEntity, observe, onRemove, query, removeEntity } from 'bitecs'
import { createRandom } from 'picket-ai'
import type { Subject } from '../harness/case.js'
import type { Field } from '../lab/field.js'

export const STEADY = 'none replaced'
export const CHURNING = 'a tenth replaced'
export const REPLACED_SHARE = 0.1

/** The subject in a game that has one query, and replaces some guards before each tick. All of it is timed. */
export function withTurnover(subject: Subject<Field>, variant: typeof STEADY | typeof CHURNING): Subject<Field> {
  return {
    ...subject,
    variant,
    start(field) {
      const { world, component, agents, position, home } = field
      const brain = subject.start(field)
      const terms = [component]
      const count = variant === STEADY ? 0 : Math.ceil(agents.length * REPLACED_SHARE)
      const draw = drawWithoutRepeats(agents)
      return {
        ...brain,
        tick() {
          for (let i = 0; i < count; i++) removeEntity(world, draw(i))
          // bitecs hands the same ids out again, so `agents` stays true.
          for (let i = 0; i < count; i++) {
            const entity = addEntity(world, component)
            position.x[entity] = home.x[entity]!
            position.y[entity] = home.y[entity]!
            brain.attach(entity)
          }
          query(world, terms)
          brain.tick()
        },
      }
    },
  }
}

/** It also gives each guard an observed component, which is the part of Picket's cost that is spent inside bitecs. */
export function tagged(subject: Subject<Field>): Subject<Field> {
  return {
    ...subject,
    name: `${subject.name}-tagged`,
    start(field) {
      const brain = subject.start(field)
      const tag = {}
      observe(field.world, onRemove(tag), () => {})
      return {
        ...brain,
        attach(entity) {
          addComponent(field.world, entity, tag)
          brain.attach(entity)
        },
      }
    },
  }
}

/** One step of a shuffle at a time: the draws 0, 1, 2 and so on all differ. */
function drawWithoutRepeats(entities: readonly number[]): (index: number) => number {
  const deck = Uint32Array.from(entities)
  const random = createRandom(1, 4)
  return (index) => {
    const other = index + Math.floor(random() * (deck.length - index))
    const drawn = deck[other]!
    deck[other] = deck[index]!
    deck[index] = drawn
    return drawn
  }
}
