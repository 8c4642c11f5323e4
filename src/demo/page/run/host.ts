import { act, check } from 'picket-ai/expr'
import { liveTree } from 'picket-ai/formats'
import { sharedColumn } from 'picket-ai/threads'
import type { Host } from '../../scaffold/scene.js'
import actorText from '../../scenes/scripted/actor.js?raw'
import type { EngineSelection } from '../engine/selection.js'
import { reloadReporter, reportLeafError } from './script-reports.js'

/** Fetches the actor's script and navcat as modules of their own, which a strict Content-Security-Policy allows. */
export async function createHost(engines: EngineSelection): Promise<Host> {
  const [{ default: actor }, { createNavMesh }] = await Promise.all([
    import('../../scenes/scripted/actor.js?tree'),
    import('picket-ai/navmesh'),
  ])
  const guard = import.meta.env.DEV ? (await import('../../scenes/crowd/guard.json?tree')).default : undefined
  // Under the development server the editor takes the script's text from its live tree.
  import.meta.hot?.accept('../../scenes/scripted/actor.js?raw', () => {})
  return {
    loadActor(behavior, globals) {
      const live = liveTree(behavior, actor, { globals, onReload: reloadReporter(actor, behavior) })
      return {
        tree: live.tree,
        dispose: live.dispose,
        file: { file: 'actor.js', text: actorText, tree: live, globals },
      }
    },
    loadGuard:
      guard &&
      ((behavior) => liveTree(behavior, guard, { nodes: [check, act], onReload: reloadReporter(guard, behavior) })),
    onLeafError: reportLeafError,
    crowdBackend: (setup) => engines.backendFor(setup),
    sharedColumn,
    createNavMesh,
  }
}
