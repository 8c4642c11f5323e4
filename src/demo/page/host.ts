import { liveTree } from '../../formats/index.js'
import type { Host } from '../scenes/scene.js'
import { complain, inform } from './notice.js'

/** Fetches the actor's script as a module of its own, which a strict Content-Security-Policy allows. */
export async function createHost(): Promise<Host> {
  const { default: actor } = await import('../scenes/scripted/actor.js?tree')
  const onReload = (error: Error | undefined): void =>
    error ? complain('The old script runs on', error) : inform(`Reloaded ${actor.file}.`)
  return { loadActor: (behavior, globals) => liveTree(behavior, actor, { globals, onReload }) }
}
