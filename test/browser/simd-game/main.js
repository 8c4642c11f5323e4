import { createBehaviorEngine, defineTree, hashState, key, sequence, wait } from 'picket-ai'
import { act, expr } from 'picket-ai/expr'
import { createSimd } from 'picket-ai/simd'
import { createThreadPool } from 'picket-ai/threads'

const DROPS = 40_000
const fall = act('height -= (2 + sin(height)) * dt; return height % 1 < 0.2 ? Success : Running')
const raindrop = defineTree('raindrop', sequence(fall, wait({ seconds: expr('random() / 10') })))

/** Plays `ticks`, and then on until a worker has joined in, if there is one. */
window.rain = async (usesSimd, threads, ticks) => {
  const simd = usesSimd ? createSimd({ megabytes: 8, shared: true }) : undefined
  const behavior = createBehaviorEngine({ blackboard: { height: key.f32() }, backend: simd })
  const pool = simd && (await createThreadPool(behavior, { threads, timeout: 30 }))
  for (let i = 0; i < DROPS; i++) behavior.attach(i, raindrop, { height: i / 100 })

  let [played, metWorker] = [0, false]
  for (; played < ticks || (pool?.threads > 1 && !metWorker); played++) {
    behavior.tick(1 / 60)
    metWorker ||= pool?.workerShare > 0
    await new Promise((resolve) => setTimeout(resolve))
  }
  const reason = simd?.reasonFor(behavior, raindrop)
  return { played, metWorker, reason, backend: behavior.backend, hash: hashState(behavior) }
}
