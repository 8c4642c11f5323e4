import { type Backend, createBehaviorSystem } from 'picket-ai'
import { createSimd, type Simd } from 'picket-ai/simd'
import { GUARD_STATES } from '#demo/scenes/crowd/guard'
import { type Case, DT, type Figure, type Subject, type Target, timeRatio } from '../harness/case.js'
import { createField, type Field } from '../lab/field.js'
import { guardKeys } from '../lab/guards.js'
import { byExpression, byParameter, byShape, type Variant } from './trees.js'

const AGENTS = 5000
const AGENTS_A_TREE = 5
/** The harness does not time these, and they are where compiling would stall. */
const SETTLING_TICKS = 300

interface Kind {
  readonly name: string
  readonly variantOf: Variant
  backend?(): Backend | Simd
}

const KINDS: readonly Kind[] = [
  { name: 'a parameter', variantOf: byParameter },
  { name: 'an expression', variantOf: byExpression },
  { name: 'an expression, with SIMD', variantOf: byExpression, backend: () => createSimd({ megabytes: 8 }) },
  { name: 'their shape', variantOf: byShape },
]

const labelOf = ({ name }: Kind, isMany: boolean): string => `${isMany ? 'many trees' : 'one tree'}: ${name}`

function subjectOf(kind: Kind, isMany: boolean): Subject<Field> {
  return {
    name: 'picket',
    variant: labelOf(kind, isMany),
    backend: 'compiled',
    start(field) {
      const { world, agents, player, startsHomeward } = field
      const behavior = createBehaviorSystem(world, { backend: kind.backend?.(), blackboard: guardKeys(field) })
      const length = isMany ? Math.ceil(agents.length / AGENTS_A_TREE) : 1
      const trees = Array.from({ length }, (_, index) => kind.variantOf(index))
      let [ticks, worstEarlyMs] = [0, 0]
      return {
        attach: (entity) =>
          behavior.attach(entity, trees[entity % length]!, { homeward: startsHomeward[entity] === 1 }),
        sense() {
          behavior.shared.player = player
        },
        tick() {
          if (ticks++ >= SETTLING_TICKS) return behavior.tick(DT)
          const start = performance.now()
          behavior.tick(DT)
          worstEarlyMs = Math.max(worstEarlyMs, performance.now() - start)
        },
        figures: () => ({ worstEarlyMs }),
      }
    },
  }
}

export const variants: Case<Field> = {
  name: 'variants',
  summary: "the lab's guards on one tree, and on a tree for every five that differ in a constant or in their shape",
  states: GUARD_STATES,
  sizes: [AGENTS],
  settlingTicks: SETTLING_TICKS,
  subjects: KINDS.flatMap((kind) => [subjectOf(kind, false), subjectOf(kind, true)]),
  createGame: createField,
  targets: (find) =>
    KINDS.flatMap((kind): (Target | Figure)[] => {
      const [one, many] = [false, true].map((isMany) =>
        find('picket', { variant: labelOf(kind, isMany), agents: AGENTS }),
      )
      const inAll = (nsPerAgent = Number.NaN): number => (nsPerAgent * AGENTS) / 1e6
      const worst = Math.max(inAll(many?.worstNsPerAgentTick), many?.figures?.worstEarlyMs ?? 0)
      return [
        {
          what: `1,000 trees that differ in ${kind.name}, over one`,
          value: timeRatio(many, one),
          is: 'at most',
          bound: 10,
        },
        { what: `ms for their worst tick, the first included (${kind.name})`, value: worst },
        { what: `ms to attach them all (${kind.name})`, value: inAll(many?.attachNsPerAgent) },
      ]
    }),
}
