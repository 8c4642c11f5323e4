import { addEntity, createWorld } from 'bitecs'
import { createBehaviorSystem, hashState } from 'picket-ai'
import { createThreadPool, sharedColumn } from 'picket-ai/threads'
import module from './module.js'
import { raindrop } from './trees.js'

const DROPS = 20_000

/** Plays `ticks`, and then on until a worker has joined in, if there is one. */
window.rain = async (threads, ticks) => {
  const world = createWorld()
  const [height, metWorker] = [sharedColumn(Float32Array, DROPS + 1), sharedColumn(Uint8Array, DROPS + 1)]
  const behavior = createBehaviorSystem(world, { blackboard: { height, metWorker } })
  const pool = await createThreadPool(behavior, { module, threads, timeout: 30 })
  for (let i = 0; i < DROPS; i++) behavior.attach(addEntity(world), raindrop, { height: i / 100 })

  let played = 0
  for (; played < ticks || (pool.threads > 1 && !metWorker.includes(1)); played++) {
    behavior.tick(1 / 60)
    await new Promise((resolve) => setTimeout(resolve))
  }
  const state = { hash: hashState(behavior), left: behavior.size, heights: height.reduce((sum, one) => sum + one) }
  const outcome = { played, threads: pool.threads, reason: pool.reason, metWorker: metWorker.includes(1), state }
  behavior.dispose()
  return outcome
}
