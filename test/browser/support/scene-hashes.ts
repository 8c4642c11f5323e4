// Bundled into one script, which Node and each browser run.
import { autoFrame, step } from '../../../src/demo/scaffold/scene.js'
import { SCENES } from '../../../src/demo/scenes/index.js'
import { loadScript } from '../../../src/formats/script/index.js'
import { createCheckpoints, hashState } from '../../../src/index.js'
import { createSimd } from '../../../src/simd/index.js'

/** Ten seconds, which take in the town's first alarm. */
const [TICKS, DT] = [310, 0.032]

/** Every scene's hashes under its automatic player, and which of them ran on vectors. `actor` is the text of actor.js. */
export function playAll(backendName: 'interpreted' | 'compiled' | 'simd', actor: string) {
  const host = { loadActor: (_, globals) => ({ tree: loadScript(actor, { file: 'actor.js', globals }) }), print() {} }
  const hashes = {}
  const backends = new Set()
  for (const scene of SCENES) {
    // navcat uses `Math`'s own sines, so a navmesh need not match.
    for (const variant of scene.variants?.filter((name) => name !== 'navmesh') ?? [undefined]) {
      const simd = backendName === 'simd' ? createSimd({ megabytes: 8, always: true }) : undefined
      const game = scene.create(
        { agents: Math.min(30, scene.defaultAgents), seed: 7, variant, backend: simd ?? backendName },
        host,
      )
      const { behavior, agents } = game
      for (let tick = 0; tick < TICKS; tick++) step(game, autoFrame(game, DT))
      const checkpoints = createCheckpoints(behavior, { frames: 1, columns: [game.shownColumns, game.home, game.post] })
      checkpoints.save(TICKS)
      hashes[`${scene.name} ${variant ?? ''}`] = { state: hashState(behavior), checkpoint: checkpoints.hash(TICKS) }
      backends.add(simd && !simd.reasonFor(behavior, behavior.treeOf(agents[0])) ? 'simd' : behavior.backend)
    }
  }
  return { hashes, backends: [...backends].sort() }
}
