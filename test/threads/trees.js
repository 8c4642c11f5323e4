// Workers load this as it stands, so it uses the built library.
import { isMainThread } from 'node:worker_threads'
import { act, check, expr } from '../../dist/expr/index.js'
import * as p from '../../dist/index.js'
import { state, stateTree, transition } from '../../dist/state-tree/index.js'
import { despawnLater, sendLater, serveTrees } from '../../dist/threads/index.js'

const { Status } = p

const wander = p.action('Wander', {
  memory: { steps: p.key.u8() },
  tick(bb, _, memory) {
    bb.position.x += (bb.random() - 0.5) * bb.dt * bb.wind
    if (bb.random() < 0.0005) throw new Error(`tripped at ${bb.time}`)
    return ++memory.steps < 4 ? Status.Running : Status.Success
  },
  exit(bb, cause) {
    bb.exits++
    if (cause === 'aborted' && bb.random() < 0.1) sendLater(bb, bb.neighbour, 'poke')
  },
})
const meddle = p.effect('Meddle', (bb) => {
  const draw = bb.random()
  if (draw < 0.01) despawnLater(bb, bb.neighbour)
  else if (draw < 0.5) sendLater(bb, bb.neighbour, 'poke')
  else bb.friend = bb.neighbour
})
const measure = p.effect('Measure', {
  params: { into: p.param.key('number') },
  run(bb, params) {
    params.into = bb.random() / 4
  },
})

export const busy = p.defineTree(
  'busy',
  p.sequence(
    wander(),
    meddle(),
    p.forceSuccess(p.when(check('exits % 2 == 0'), act('position.y += sin(random() * wind) * dt'))),
    p.timeLimit({ seconds: expr('0.2 + random() / 5') }, p.waitForEvent({ event: 'poke' })),
    p.when(p.isSet({ key: 'friend' }), wander()),
  ),
)
export const stately = p.defineTree(
  'stately',
  stateTree(
    { bindings: { pause: 'number' } },
    state({ name: 'Walk' }, p.sequence(wander(), measure({ into: 'pause' })), transition({ to: 'next' })),
    state({ name: 'Rest' }, p.wait({ seconds: p.fromKey('pause') }), transition({ event: 'poke', to: 'Walk' })),
  ),
)

/** Harms a worker as the shared key `wind` says, and is harmless on the main thread. */
export const treacherous = p.defineTree(
  'treacherous',
  p.action('Betray', {
    tick(bb) {
      if (!isMainThread && bb.wind === -1) process.exit(3)
      while (!isMainThread && bb.wind === -2);
      bb.position.x++
      return Status.Running
    },
    exit(bb) {
      bb.exits++
    },
  })(),
)

serveTrees([busy, stately, treacherous])
