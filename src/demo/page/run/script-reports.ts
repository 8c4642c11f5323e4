import type { AnyBehaviorSystem, LeafError } from 'picket-ai'
import type { TreeFile } from 'picket-ai/formats'
import { showError, showInfo } from '../notice.js'
import type { Run } from './run.js'

const runs = new WeakMap<AnyBehaviorSystem, Run>()
/** The leaves whose throws the page has shown. One that throws on every tick would otherwise defeat Dismiss. */
const reportedPaths = new WeakMap<AnyBehaviorSystem, Set<string>>()

/** Lets `reloadReporter` find this run, to note on it that its tree file was reloaded. */
export function trackReloads(run: Run): void {
  runs.set(run.simulation.behavior, run)
}

export function reportLeafError(error: LeafError, behavior: AnyBehaviorSystem): void {
  const paths = reportedPaths.get(behavior) ?? new Set()
  if (paths.has(error.path)) return
  reportedPaths.set(behavior, paths.add(error.path))
  // The console has the stack.
  console.error(error)
  showError('A leaf in actor.js threw, so its tree starts afresh', error)
}

/** Makes the `onReload` of a live tree. */
export function reloadReporter({ file }: TreeFile, behavior: AnyBehaviorSystem): (error: Error | undefined) => void {
  return (error) => {
    if (error) return showError('The old tree runs on', error)
    reportedPaths.delete(behavior)
    const run = runs.get(behavior)
    if (run) {
      run.reloadedFile = file.split('/').at(-1)
      run.revision++
    }
    const warning = ' The recording began with the old version, so it will not replay as you saw it. Record again.'
    showInfo(`Reloaded ${file}.${run?.recording ? warning : ''}`)
  }
}
