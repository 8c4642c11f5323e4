import { addEntity } from 'bitecs'
import * as p from '../../src/index.js'
import { setup } from '../support/harness.js'

const { key, Status } = p

/**
 * A small game with state of every kind that a snapshot holds. The stored sample was made from it, so neither its
 * tree nor its keys may change.
 */
export function sentries(options = {}) {
  const log: string[] = []
  const note = (bb, what) => void log.push(`${bb.name} ${what}`)
  const walk = p.action('Walk', {
    memory: { left: key.u8(), toward: key.entity(), trail: key.object() },
    enter(bb, _, memory) {
      note(bb, 'enter')
      Object.assign(memory, { left: 2 + bb.random() * 5, toward: bb.rival, trail: [] })
    },
    tick(bb, _, memory) {
      bb.at.x += bb.dt
      memory.trail.push(memory.left)
      note(bb, `walks ${memory.trail} to ${memory.toward === bb.rival} ${bb.at.x}`)
      return --memory.left > 0 ? Status.Running : Status.Success
    },
    exit: (bb, cause) => note(bb, `exit ${cause}`),
  })
  const look = p.effect('Look', (bb) => {
    bb.alert = bb.random() < 0.3
    bb.mood = bb.alert ? 'angry' : 'calm'
    note(bb, `looks ${++bb.looks}`)
  })
  const rest = p.timeLimit({ seconds: 1 }, p.waitForEvent({ event: 'bell' }))
  const tree = p.defineTree(
    'sentry',
    p.service(
      { interval: 0.5, deviation: 0.25 },
      look(),
      p.selector(
        p.cooldown(
          { seconds: 1 },
          p.when({ aborts: 'both' }, p.isSet({ key: 'alert' }), p.limit({ times: 3 }, walk())),
        ),
        p.when(
          { restartOnChange: true },
          p.isSet({ key: 'rival' }),
          p.repeat({ times: 2 }, p.randomSelector(p.parallel(walk(), p.wait({ seconds: 0.5, deviation: 0.25 })), rest)),
        ),
        p.utilitySelector({ interval: 0.25 }, p.scored({ score: 1 }, rest), p.scored({ score: 0 }, walk())),
      ),
    ),
  )
  const keys = {
    name: key.object(),
    alert: key.boolean(),
    mood: key.enum(['calm', 'angry']),
    at: key.vec2(),
    rival: key.entity(),
    looks: p.shared(key.u32()),
  }
  const game = setup(keys, options)
  return {
    ...game,
    tree,
    /** Plays some ticks, and returns what the leaves did since the last call. */
    play(ticks) {
      for (let i = 0; i < ticks; i++) game.behavior.tick(0.125)
      return log.splice(0)
    },
    /** Six agents, out of id order, of which one is paced and one paused; and a rival that is no agent. */
    populate() {
      const rival = addEntity(game.world)
      for (const name of 'abcdefg') game.spawn(tree, { name, rival: name < 'e' ? rival : null })
      game.behavior.detach(3)
      game.behavior.setInterval(4, 0.3)
      game.behavior.pause(5)
    },
    /** Makes an entity for each of a snapshot's, under other ids and in the opposite order. */
    idMapFor(snapshot) {
      for (let i = 0; i < 100; i++) addEntity(game.world)
      return new Map(snapshot.entities.toReversed().map((old) => [old, addEntity(game.world)]))
    },
  }
}
