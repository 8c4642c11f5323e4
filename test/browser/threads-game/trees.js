import { action, defineTree, Status } from 'picket-ai'
import { despawnLater, serveTrees } from 'picket-ai/threads'

const isWorker = !('document' in globalThis)

const fall = action('Fall', (bb) => {
  bb.height -= bb.random() * bb.dt
  if (isWorker) bb.metWorker = 1
  if (bb.height <= 0) despawnLater(bb, bb.entity)
  return Status.Running
})
export const raindrop = defineTree('raindrop', fall())
serveTrees([raindrop])
