import { bytesOf, type LoadedScene, loadScene, loadSceneInSteps, saveScene } from '../../files.js'
import { formatCount } from '../../scaffold/view-format.js'
import type { App } from '../app.js'
import { byId, downloadJson, onClick } from '../dom.js'
import { clearNotice, showError, showInfo } from '../notice.js'
import { HUGE } from '../run/run.js'
import { FileProgress } from './file-progress.js'

/** Beyond these, loading or saving takes long enough to need a sign. */
const LARGE = { bytes: 2 ** 20, agents: 20_000 }

export function connectSaveControls(app: App): void {
  const progress = new FileProgress()
  app.loader.onChoice(() => progress.end())

  onClick('save', async () => {
    const { run } = app
    const name = `picket-${run.scene.name}.json`
    try {
      if (app.loader.isSpawning) throw new Error('it is still spawning')
      if (run.isHuge)
        throw new Error(`saving more than ${formatCount(HUGE)} agents would stall the page; use Record instead`)
      if (run.isEdited)
        throw new Error('an edited tree could not be loaded again; download it in the editor, then revert it')
      if (run.setup.agents > LARGE.agents && !(await progress.begin(`Saving ${name}`)(0.5))) return
      downloadJson(name, saveScene(run.scene, run.setup, run.simulation, app.playState()))
      showInfo(`Saved ${name}.`)
    } catch (error) {
      showError('The scene was not saved', error)
    }
    progress.end()
  })

  /** Gives nothing if it is cancelled. */
  async function loadWithProgress(file: File): Promise<LoadedScene | undefined> {
    clearNotice()
    const show = progress.begin(`Loading ${file.name}`)
    const steps: Generator<number, LoadedScene | undefined> = loadSceneInSteps(await bytesOf(file), app.host)
    let step = steps.next()
    while (!step.done) step = (await show(step.value)) ? steps.next() : steps.return(undefined)
    return step.value
  }

  const picker = byId<HTMLInputElement>('file')
  onClick('load', () => picker.click())
  picker.addEventListener('change', async () => {
    const file = picker.files?.[0]
    if (!file) return
    // Otherwise picking the same file again fires no event.
    picker.value = ''
    try {
      const loaded = file.size > LARGE.bytes ? await loadWithProgress(file) : loadScene(await bytesOf(file), app.host)
      if (!loaded) return
      app.loader.open(loaded)
      showInfo(`Loaded ${file.name}.`)
    } catch (error) {
      progress.end()
      showError(`${file.name} was not loaded`, error)
    }
  })
}
