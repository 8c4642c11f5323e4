import type { SceneLevel } from '../../scaffold/scene.js'
import { clearNotice, showError } from '../notice.js'
import type { SceneChoice } from './run.js'
import type { SceneLoader } from './scene-loader.js'
import { readUrl, urlOf } from './url.js'

/** What a history entry holds besides its address. */
interface Entry {
  readonly level?: SceneLevel
}

/** Gives each setup an entry in the browser's history, so that Back and Forward move among them. */
export function connectHistory(loader: SceneLoader): void {
  /** The entry is new, or has just been returned to, or its crowd never finished spawning. The next choice takes it. */
  let isProvisional = true

  loader.onChoice((choice) => {
    // The stress test tries many counts, and ends on the setup that it began with.
    if (document.querySelector('#stress-dialog[open]')) return
    const entry: Entry = { level: choice.setup.level }
    if (isProvisional) history.replaceState(entry, '', urlOf(choice))
    else if (!isCurrentEntry(choice)) history.pushState(entry, '', urlOf(choice))
    else return
    isProvisional = loader.isSpawning
  })

  addEventListener('popstate', () => {
    closeDialogs()
    if (isCurrentEntry(loader.choice)) return
    clearNotice()
    isProvisional = true
    try {
      const { scene, setup } = readUrl()
      const level = levelOfEntry()
      loader.open({ scene, setup: level ? { ...setup, level: scene.checkLevel?.(level) } : setup })
    } catch (error) {
      showError('That setup could not be opened', error)
    }
  })
}

function levelOfEntry(): SceneLevel | undefined {
  return (history.state as Entry | null)?.level
}

function isCurrentEntry(choice: SceneChoice): boolean {
  return urlOf(choice) === location.href && JSON.stringify(choice.setup.level) === JSON.stringify(levelOfEntry())
}

/** As Escape would, which stops a stress test. */
function closeDialogs(): void {
  for (const dialog of document.querySelectorAll<HTMLDialogElement>('dialog[open]')) {
    dialog.dispatchEvent(new Event('cancel'))
    dialog.close()
  }
}
