import { readFileSync } from 'node:fs'
import { type BehaviorSystem, createRandom, takeSnapshot } from 'picket-ai'
import { createNavMesh } from 'picket-ai/navmesh'
import { loadScript } from 'picket-ai/script'
import { autoFrame, type Host, type Scene, step } from '#demo/scaffold/scene'
import { SCENES } from '#demo/scenes/index'
import { DT } from '../harness/case.js'
import type { Running, Soak } from './soak.js'
import { EVERY, reloadTrees, saveAndRestore } from './upheavals.js'

const AGENTS = 24
const [REATTACH_EVERY, ACT_EVERY] = [7, 101]

const host: Host = {
  loadActor: (_, globals) => ({
    tree: loadScript(readFileSync('src/demo/scenes/scripted/actor.js'), { file: 'actor.js', globals }),
  }),
  createNavMesh,
}

export const SCENE_SOAKS: readonly Soak[] = SCENES.flatMap((scene) =>
  (scene.variants ?? [undefined]).map((variant) => ({ name: scene.name, variant, start: () => play(scene, variant) })),
)

/** The automatic player plays, and now and then takes any of the scene's actions. */
function play(scene: Scene, variant: string | undefined): Running {
  const simulation = scene.create({ agents: AGENTS, seed: 1, variant }, host)
  const behavior = simulation.behavior as BehaviorSystem
  const keys = Object.keys((takeSnapshot(behavior).state as { keys: object }).keys)
  const random = createRandom(1)
  const anyOf = <T>(list: readonly T[]): T | undefined => list[Math.floor(random() * list.length)]

  function reattach(agent: number | undefined): void {
    const tree = agent === undefined ? undefined : behavior.treeOf(agent)
    if (agent === undefined || !tree) return
    const values = Object.fromEntries(keys.map((key) => [key, behavior.get(agent, key)]))
    behavior.detach(agent)
    behavior.attach(agent, tree, values)
  }

  return {
    behavior,
    tick(tick) {
      const [dt, x, y, actions = []] = autoFrame(simulation, DT)
      const extra = tick % ACT_EVERY === 0 ? anyOf(scene.actions ?? []) : undefined
      step(simulation, [dt, x, y, extra ? [...actions, extra] : actions])
      if (tick % REATTACH_EVERY === 0) reattach(anyOf(simulation.agents))
      if (tick % EVERY.reload === 0) reloadTrees(behavior, simulation.agents)
      if (tick % EVERY.restore === 0) saveAndRestore(behavior)
    },
    dispose() {
      simulation.dispose?.()
      behavior.dispose()
    },
  }
}
