// Plays the squads scene by frames, as the page does.
import { countStates, step } from '../../../src/demo/scaffold/scene.js'
import { CELL } from '../../../src/demo/scenes/squads/ground.js'
import { planOf } from '../../../src/demo/scenes/squads/level.js'
import { squads } from '../../../src/demo/scenes/squads/simulation.js'
import { backend } from '../../support/harness.js'

export const levelOf = (plan: string[]) => ({ version: 1, name: 'test', plan })
export const create = (agents: number, plan?: string[]) =>
  squads.create({ agents, seed: 1, backend, level: plan && levelOf(plan) })

/** Takes actions at a place that is given in cells, with no time passing. */
export function act(game, column: number, row: number, ...actions: string[]): void {
  step(game, [0, column * CELL, row * CELL, actions])
}

export function run(game, seconds: number, afterTick = () => {}): void {
  for (let tick = 0; tick < seconds * 60; tick++) {
    step(game, [1 / 60, 0, 0])
    afterTick()
  }
}

export const cellOf = ({ position }, unit: number): [number, number] => [
  position.x[unit] / CELL,
  position.y[unit] / CELL,
]
export const selected = (game) => game.agents.filter((unit) => game.isSelected[unit])
export const planIn = ({ terrain }) => planOf(terrain.cells, terrain.columns)

/** How many units are in each state that has any. */
export function statesIn(game): Record<string, number> {
  const counts = countStates(game, Array(squads.states.length).fill(0))
  return Object.fromEntries(squads.states.map((name, state) => [name, counts[state]]).filter(([, count]) => count))
}
