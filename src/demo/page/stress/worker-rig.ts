import { GuardRig, type GuardSpec } from './guard-rig.js'
import module from './guard-worker.ts?worker&url'
import type { Pacer } from './pacer.js'
import type { Spawn, TickStep } from './tick-search.js'
import type { Rig } from './tick-stage.js'

const PATIENCE_MS = 15_000

/**
 * Guards in a worker of their own. On one thread, engines would share V8's type feedback for the same leaves, which makes the
 * interpreter several times slower. Where a page may have no workers, they run on its thread even so.
 */
export class WorkerRig implements Rig {
  private readonly spec: GuardSpec
  private worker: Worker | undefined
  private local: GuardRig | undefined

  constructor(spec: GuardSpec) {
    this.spec = spec
  }

  async measure(guards: number, pacer: Pacer): Promise<TickStep & Spawn> {
    const answer = this.local ? null : await this.ask(guards, pacer)
    if (typeof answer === 'string') throw new Error(answer)
    if (answer) return answer
    this.worker?.terminate()
    this.local ??= new GuardRig(this.spec)
    return this.local.measure(guards, pacer)
  }

  dispose(): void {
    this.worker?.terminate()
    this.local?.dispose()
  }

  /** A step, why there is none, or null if the worker cannot run. */
  private async ask(guards: number, pacer: Pacer): Promise<(TickStep & Spawn) | string | null> {
    let answer: (TickStep & Spawn) | string | null | undefined
    try {
      this.worker ??= new Worker(module, { type: 'module' })
    } catch {
      return null
    }
    this.worker.onmessage = ({ data }) => (answer = data)
    this.worker.onerror = () => (answer = null)
    this.worker.postMessage({ spec: this.spec, guards })
    for (const deadline = pacer.elapsed + PATIENCE_MS; answer === undefined; await pacer.frame())
      if (pacer.elapsed > deadline) return 'its worker did not answer in time'
    return answer
  }
}
