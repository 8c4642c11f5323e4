import { arenaView } from '../scenes/arena/view.js'
import { crowdView } from '../scenes/crowd/view.js'
import { fortressView } from '../scenes/fortress/view.js'
import { kickersView } from '../scenes/kickers/view.js'
import { labView } from '../scenes/lab/view.js'
import type { Scene } from '../scenes/scene.js'
import { scriptedView } from '../scenes/scripted/view.js'
import { townView } from '../scenes/town/view.js'
import type { SceneView } from './scene-view.js'

export const VIEWS: readonly SceneView[] = [
  crowdView,
  labView,
  kickersView,
  scriptedView,
  fortressView,
  arenaView,
  townView,
]

export function viewOf(scene: Scene): SceneView {
  const view = VIEWS.find((candidate) => candidate.scene === scene)
  if (!view) throw new Error(`the scene "${scene.name}" runs only headless`)
  return view
}
