import type { Scene } from '../scaffold/scene.js'
import type { SceneView } from '../scaffold/view.js'
import { arenaView } from './arena/view.js'
import { crowdView } from './crowd/view.js'
import { fortressView } from './fortress/view.js'
import { kickersView } from './kickers/view.js'
import { labView } from './lab/view.js'
import { scriptedView } from './scripted/view.js'
import { squadsView } from './squads/view.js'
import { townView } from './town/view.js'

export const VIEWS: readonly SceneView[] = [
  crowdView,
  labView,
  kickersView,
  scriptedView,
  fortressView,
  arenaView,
  townView,
  squadsView,
]

export function viewOf(scene: Scene): SceneView {
  const view = VIEWS.find((candidate) => candidate.scene === scene)
  if (!view) throw new Error(`the scene "${scene.name}" runs only headless`)
  return view
}
