import { GUARD_STATES } from '#demo/scenes/crowd/guard'
import { type Case, type FindRow, noAllocation, type Target, timeRatio } from '../harness/case.js'
import { behaviortree } from './behaviortree.js'
import { closures } from './closures.js'
import { createField, type Field, ON_DOUBLES } from './field.js'
import { handWritten } from './hand-written.js'
import { handWrittenSingle, SINGLE } from './hand-written-single.js'
import { mistreevous } from './mistreevous.js'
import { picket, picketExpressions, picketExpressionsOnDoubles, picketSimd } from './picket.js'
import { yuka } from './yuka.js'

export const lab: Case<Field> = {
  name: 'lab',
  summary: 'guards that patrol, chase and attack',
  states: GUARD_STATES,
  sizes: [1_000, 10_000, 100_000, 1_000_000],
  settlingTicks: 0,
  subjects: [
    picket('compiled'),
    { ...picket('compiled', 2), sizes: [10_000, 100_000, 1_000_000] },
    { ...picket('interpreted'), sizes: [10_000], maxAgents: 100_000 },
    { ...picketExpressions, sizes: [10_000, 1_000_000] },
    picketExpressionsOnDoubles,
    picketSimd(),
    { ...picketSimd({ copies: true }), sizes: [10_000, 1_000_000] },
    { ...picketSimd({ threads: 2 }), sizes: [1_000_000] },
    handWritten,
    { ...handWritten, ...ON_DOUBLES, name: 'hand-written-double' },
    { ...handWrittenSingle, sizes: [10_000, 1_000_000] },
    { ...closures, sizes: [10_000, 100_000] },
    ...[yuka, mistreevous, behaviortree].map((peer) => ({ ...peer, sizes: [10_000] })),
  ],
  createGame: createField,
  targets(find) {
    const ours = find('picket')
    const [one, two, loop] = ['picket', 'picket-2-threads', 'hand-written'].map((name) =>
      find(name, { agents: 1_000_000 }),
    )
    const expressions = find('picket-expressions', { variant: SINGLE })
    const [onDoubles, loopOnDoubles] = ['picket-expressions-double', 'hand-written-double'].map((name) =>
      find(name, { variant: ON_DOUBLES.variant }),
    )
    const growth = timeRatio(one, find('picket', { agents: 10_000 }))
    return [
      ...simdTargets(find),
      {
        what: "times the hand-written loop's time",
        value: timeRatio(ours, find('hand-written')),
        is: 'at most',
        bound: 1.5,
      },
      {
        what: "times the hand-written loop's time, with expressions",
        value: timeRatio(expressions, find('hand-written')),
        is: 'at most',
        bound: 1.3,
      },
      {
        what: 'the same, against the loop that rounds as they do',
        value: timeRatio(expressions, find('hand-written-single', { variant: SINGLE })),
      },
      { what: 'the same, with both on columns of doubles', value: timeRatio(onDoubles, loopOnDoubles) },
      {
        what: 'times faster on 2 threads than on one, at 1,000,000',
        value: timeRatio(one, two),
        is: 'at least',
        bound: 1.5,
      },
      { what: "times the hand-written loop's time on 2 threads, at 1,000,000", value: timeRatio(two, loop) },
      { what: "the worker's share of that tick", value: two?.workerShare ?? Number.NaN },
      {
        what: 'times faster than mistreevous, interpreted',
        value: timeRatio(find('mistreevous'), find('picket-interpreted')),
        is: 'at least',
        bound: 10,
      },
      { what: 'times faster than yuka', value: timeRatio(find('yuka'), ours), is: 'at least', bound: 2 },
      { what: 'times faster than mistreevous', value: timeRatio(find('mistreevous'), ours), is: 'at least', bound: 50 },
      noAllocation(ours),
      { what: 'engine bytes an agent', value: ours?.bytesPerAgent ?? Number.NaN, is: 'at most', bound: 32 },
      { what: 'cost per agent at 1,000,000 over that at 10,000', value: growth, is: 'at most', bound: 2 },
    ]
  },
}

function simdTargets(find: FindRow): Target[] {
  const single = (name: string, agents?: number): ReturnType<FindRow> => find(name, { agents, variant: SINGLE })
  const overLoop = (name: string, agents?: number): number =>
    Math.max(
      ...[find('hand-written', { agents }), single('hand-written-single', agents)].map((loop) =>
        timeRatio(single(name, agents), loop),
      ),
    )
  const what = "times the faster hand-written loop's time, with SIMD"
  return [
    { what, value: overLoop('picket-simd'), is: 'at most', bound: 0.5 },
    { what: `${what}, at 1,000,000`, value: overLoop('picket-simd', 1_000_000), is: 'at most', bound: 0.5 },
    { what: `${what} on copied columns`, value: overLoop('picket-simd-copied'), is: 'at most', bound: 0.75 },
    {
      what: 'times faster with SIMD on 2 threads than on one, at 1,000,000',
      value: timeRatio(single('picket-simd', 1_000_000), single('picket-simd-2-threads', 1_000_000)),
      is: 'at least',
      bound: 1.5,
    },
    { ...noAllocation(single('picket-simd')), what: 'bytes allocated in a steady tick with SIMD' },
  ]
}
