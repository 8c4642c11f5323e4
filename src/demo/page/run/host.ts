import { liveTree } from 'picket-ai/formats'
import type { Host } from '../../scaffold/scene.js'
import actorText from '../../scenes/scripted/actor.js?raw'
import { showError, showInfo } from '../notice.js'

/** Fetches the actor's script and navcat as modules of their own, which a strict Content-Security-Policy allows. */
export async function createHost(): Promise<Host> {
  const [{ default: actor }, { createNavMesh }] = await Promise.all([
    import('../../scenes/scripted/actor.js?tree'),
    import('picket-ai/navmesh'),
  ])
  const onReload = (error: Error | undefined): void =>
    error ? showError('The old script runs on', error) : showInfo(`Reloaded ${actor.file}.`)
  let text = actorText
  import.meta.hot?.accept('../../scenes/scripted/actor.js?raw', (module) => {
    text = module?.default ?? text
  })
  return {
    loadActor(behavior, globals) {
      const live = liveTree(behavior, actor, { globals, onReload })
      return {
        tree: live.tree,
        dispose: live.dispose,
        file: { file: 'actor.js', text: () => text, tree: live, globals },
      }
    },
    createNavMesh,
  }
}
