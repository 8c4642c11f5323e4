import { describe, expect, test } from 'vitest'
import { createDirector } from '../../src/director/index.js'
import { defineTree, wait } from '../../src/index.js'
import { rayLog, space, UPS } from '../support/space.js'

const idle = defineTree('idle', wait({ seconds: 1000 }))

describe.each(UPS)('with %s up', (up) => {
  /** Every enemy asks for the one token, of a player at a height of 10. */
  function scene(places, optionsOf = (_) => ({})) {
    const s = space(up)
    const director = createDirector(s.behavior, {
      ...{ position: s.position, up, aggressive: 1, pools: { melee: { count: 1 } } },
      ...optionsOf(s),
    })
    const player = s.body(0, 0, 10)
    director.addTarget(player)
    const enemies = places.map((place) => s.body(...place))
    for (const enemy of enemies) {
      s.behavior.attach(enemy, idle)
      director.addEnemy(enemy)
      director.request(enemy, 'melee', player)
    }
    director.tick(0.1)
    return { ...s, director, player, enemies, holder: enemies.findIndex((enemy) => director.holds(enemy)) }
  }

  test('the nearest in space is aggressive, gets the token, and is drawn at its height', () => {
    const { director, player, enemies, holder } = scene([
      [1, 0, 20],
      [0, 3, 11],
      [0, 0, Number.NaN],
    ])
    expect(enemies.map((enemy) => director.targetOf(enemy))).toEqual([null, player, null])
    expect(holder).toBe(1)
    expect(director.shapes()).toMatchObject([
      { kind: 'point', x: 0, y: 3, height: 11 },
      { kind: 'line', points: [0, 3, 0, 0], heights: [11, 10] },
      { kind: 'text', height: 11 },
      { kind: 'text', height: 10 },
    ])
  })

  test('an enemy overhead is out of view, and one underfoot is in it', () => {
    const view = (s) => ({ facing: s.facing, viewHalfAngle: 0.5, eyeHeight: 2 })
    expect(
      scene(
        [
          [1, 0, 14],
          [9, 0, 10],
        ],
        view,
      ).holder,
    ).toBe(1)
    expect(
      scene(
        [
          [9, 0, 10],
          [0.5, 0, 10],
        ],
        view,
      ).holder,
    ).toBe(1)
  })

  test("the ray runs from the target's eye to the enemy's aim point", () => {
    const { rays, lineOfSight } = rayLog((_, to) => to.x > 1)
    const s = scene(
      [
        [1, 0, 10],
        [3, 2, 9],
      ],
      () => ({ lineOfSight, eyeHeight: 1.5, targetHeight: 1 }),
    )
    expect(rays).toContainEqual([s.at(0, 0, 11.5), s.at(3, 2, 10), s.player, s.enemies[1]])
    expect(s.holder).toBe(1)
  })
})
