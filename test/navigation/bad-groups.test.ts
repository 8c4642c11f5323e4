import { expect, test } from 'vitest'
import { hashState, wait } from '../../src/index.js'
import { centre, open, yard } from './yard.js'

test.each([
  [1500, 'entity 1500 does not exist'],
  [-1, 'entity -1 does not exist'],
  [5000, 'entity 5000 is beyond the columns'],
])('a group with the entity %d is refused before anyone becomes a walker', (bad, message) => {
  const game = yard(open(8, 8))
  const good = [game.put(game.spawn(wait({ seconds: 9 })), centre(1, 1)), game.place(centre(2, 1))]
  game.tick()
  const before = hashState(game.behavior)
  expect(() => game.navigation.moveGroup([...good, bad], centre(5, 5))).toThrow(message)
  expect(hashState(game.behavior)).toBe(before)
})
