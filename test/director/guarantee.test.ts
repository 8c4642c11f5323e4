import fc from 'fast-check'
import { expect, test } from 'vitest'
import { defineTree, hashState } from '../../src/index.js'
import { runsOf, seedOf } from '../support/property.js'
import { Brawl, POOLS, SLOTS, TARGETS } from './brawl.js'

const RUNS = runsOf(20)

const enemyOf = (brawl, n) => brawl.ids[TARGETS + (n % (SLOTS - TARGETS))]
const treeOf = (brawl, n) => brawl.trees[n % brawl.trees.length]

const EVENTS = {
  move: (brawl, a, b) => brawl.move(a % SLOTS, b - 30),
  despawn: (brawl, a) => brawl.respawn(a % SLOTS),
  swap: (brawl, a, b) => brawl.behavior.attach(enemyOf(brawl, a), treeOf(brawl, b)),
  reload: (brawl, a, b) => brawl.behavior.replace(treeOf(brawl, a), treeOf(brawl, b)),
  reset: (brawl, a) => brawl.behavior.reset(enemyOf(brawl, a)),
  pause: (brawl, a) => brawl.behavior.pause(enemyOf(brawl, a)),
  resume: (brawl, a) => brawl.behavior.resume(enemyOf(brawl, a)),
  pace: (brawl, a, b) => brawl.behavior.setInterval(enemyOf(brawl, a), (b % 3) / 2),
  count: (brawl, a, b) => brawl.setCount(POOLS[a % 2], b % 4),
  difficulty: (brawl, a) => brawl.director.setDifficulty({ aggressive: 1 + (a % 5), counts: brawl.state.counts }),
  commit: (brawl, a) => brawl.director.commit(enemyOf(brawl, a)),
  rejoin(brawl, a) {
    brawl.director.remove(enemyOf(brawl, a))
    brawl.director.addEnemy(enemyOf(brawl, a))
  },
  // Out of step with the trees, so that other events meet tokens that are set aside or being stolen.
  deal: (brawl) => brawl.director.tick(0.125),
  save: (brawl) => Object.assign(brawl, { saved: brawl.save() }),
  rewind: (brawl) => brawl.saved && brawl.restore(brawl.saved),
  migrate: (brawl, a, _, migrates) => migrates && brawl.migrate(a),
}

const step = fc.tuple(fc.constantFrom(...Object.keys(EVENTS)), fc.nat(59), fc.nat(90), fc.nat(3))
const fights = fc.tuple(fc.constantFrom(1, Infinity), fc.array(step, { maxLength: 60, size: 'max' }))

function fight([maxHold, steps], { migrates, afterStep = () => {} }) {
  const brawl = new Brawl(maxHold)
  for (const [event, a, b, ticks] of steps) {
    EVENTS[event](brawl, a, b, migrates)
    for (let i = 0; i < ticks; i++) brawl.tick()
    afterStep(brawl)
  }
  return brawl
}

test('no branch starts beyond its count, and afterwards every token can be had', () => {
  let attacks = 0
  const holdsWhatItUses = ({ state, director, ids }) => {
    for (const [slot, pool] of Object.keys(state.attacks).map((who) => who.split(' '))) {
      expect(director.holds(ids[slot], pool)).toBe(true)
    }
  }
  const property = fc.property(fights, (given) => {
    const brawl = fight(given, { migrates: true, afterStep: holdsWhatItUses })
    attacks += brawl.log.length

    brawl.isCalm = true
    brawl.director.setDifficulty({ aggressive: Infinity })
    for (const pool of POOLS) brawl.setCount(pool, 3)
    const greedy = defineTree('greedy', brawl.trees[0].root)
    for (const [slot, entity] of brawl.ids.entries()) {
      brawl.move(slot, 1000 * (slot % TARGETS) + slot)
      if (slot < TARGETS) continue
      brawl.behavior.resume(entity)
      brawl.behavior.setInterval(entity, 0)
      brawl.behavior.attach(entity, greedy)
    }
    for (let i = 0; i < 5; i++) brawl.tick()
    expect(brawl.faults).toEqual([])
    expect(Object.keys(brawl.state.attacks)).toHaveLength(3 * TARGETS * POOLS.length)
  })
  fc.assert(property, { seed: seedOf(6), numRuns: RUNS })
  expect(attacks).toBeGreaterThan(10 * RUNS)
})

test('a fight that moves to new worlds, with other ids, goes on as one that stays', () => {
  const property = fc.property(fights, (given) => {
    const [stays, moves] = [false, true].map((migrates) => {
      const hashes = []
      const { log } = fight(given, { migrates, afterStep: ({ behavior }) => hashes.push(hashState(behavior)) })
      return { log, hashes }
    })
    expect(moves).toEqual(stays)
  })
  fc.assert(property, { seed: seedOf(7), numRuns: Math.ceil(RUNS / 2) })
})
