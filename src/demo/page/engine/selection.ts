import type { Setup } from '../../scaffold/scene.js'
import { showError } from '../notice.js'
import { type EngineChoice, readEngine, writeEngine } from './address.js'
import { backendFor, defaultEngine, probeSupport, SIMD_VARIANT, type Support } from './engines.js'

/** The engine that new crowds get. It is no part of a setup, since results do not depend on it and files leave it out. */
export class EngineSelection {
  readonly support: Support = probeSupport()
  choice: EngineChoice = {}
  /** Why the choice is not what was last asked for, or what else that changed. */
  note = ''

  /** Make it before the rest of the address is read, since it may add the variant. */
  constructor() {
    this.readAddress()
    // Capturing puts it ahead of the listener that opens the address's scene.
    addEventListener('popstate', () => this.readAddress(), { capture: true })
  }

  backendFor({ agents, variant }: Setup): Setup['backend'] {
    const { engine } = this.choice
    const isUsable = engine && (engine !== 'simd' || variant === SIMD_VARIANT)
    return backendFor(isUsable ? engine : defaultEngine(this.support), agents)
  }

  writeAddress(): void {
    const url = new URL(location.href)
    writeEngine(url.searchParams, this.choice)
    if (url.href !== location.href) history.replaceState(history.state, '', url)
  }

  private readAddress(): void {
    const { choice, faults, refusals } = readEngine(new URLSearchParams(location.search), this.support)
    this.choice = choice
    this.note = refusals.join(' ')
    if (faults.length > 0) showError('Part of the address was ignored', faults.join('\n'))
    this.writeAddress()
  }
}
