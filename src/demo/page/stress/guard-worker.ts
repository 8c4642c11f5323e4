// Measures one subject of the stress test. It answers each request with a step, or with why there is none.
import { messageOf } from '../../../core/errors.js'
import { GuardRig, type GuardSpec } from './guard-rig.js'
import type { Pace } from './pacer.js'

const NO_FRAMES: Pace = { now: () => performance.now(), isFrameDue: false, frame: async () => undefined }
let rig: GuardRig | undefined

addEventListener('message', async ({ data }: MessageEvent<{ spec: GuardSpec; guards: number }>) => {
  try {
    rig ??= new GuardRig(data.spec)
    postMessage(await rig.measure(data.guards, NO_FRAMES))
  } catch (error) {
    postMessage(messageOf(error))
  }
})
