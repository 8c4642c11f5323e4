import { addEntity, removeEntity } from 'bitecs'
import { expect } from 'vitest'
import { hashState } from '../../src/index.js'
import { createSimd } from '../../src/simd/index.js'
import { backend, setup } from '../support/harness.js'

export const ROOM = 600

/** The same game on the back end under test and on SIMD. `keysOf` gets a function that makes a game's column. */
export function twins(keysOf, { resident = () => false, seed = 1 } = {}) {
  const simd = createSimd({ megabytes: 4, always: true })
  const games = [backend, simd].map((backend) => {
    const [errors, columns] = [[], []]
    const column = (Type) => {
      const made = resident(columns.length) && backend === simd ? simd.column(Type, ROOM) : new Type(ROOM)
      return columns[columns.push(made) - 1]
    }
    const game = setup(keysOf(column), { backend, seed, onError: ({ message }) => errors.push(message) })
    return { ...game, errors, columns }
  })
  const [plain, vector] = games
  const each = (act) => games.map((game) => act(game))[0]
  const agents = new Set()
  const stateOf = ({ behavior, errors, columns }) => ({
    // A watched agent takes its turn before the rest.
    errors: errors.splice(0).sort(),
    columns: columns.map((column) => String([...column].map((value) => (Object.is(value, -0) ? '-0' : value)))),
    agents: [...agents].map((agent) => `${behavior.statusOf(agent)} ${behavior.isAsleep(agent)}`).join(),
    hash: hashState(behavior),
  })
  return {
    simd,
    plain,
    vector,
    agents,
    each,
    /** Leaves `gap` ids unused before it. */
    spawn(tree, values?, gap = 0) {
      const agent = each((game) => {
        for (let i = 0; i < gap; i++) addEntity(game.world)
        return game.spawn(tree, values)
      })
      agents.add(agent)
      return agent
    },
    despawn(agent) {
      each(({ world }) => removeEntity(world, agent))
      agents.delete(agent)
    },
    /** Ticks both, and expects the same state. Returns the errors. */
    tick(dt, note?) {
      each(({ behavior }) => behavior.tick(dt))
      const expected = stateOf(plain)
      expect(stateOf(vector), note).toEqual(expected)
      return expected.errors
    },
    reasonFor: (tree) => simd.reasonFor(vector.behavior, tree),
  }
}
