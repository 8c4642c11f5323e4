import { loadScene, saveScene } from '../../files.js'
import { formatCount } from '../../scaffold/view-format.js'
import type { App } from '../app.js'
import { byId, downloadJson, onClick } from '../dom.js'
import { showError, showInfo } from '../notice.js'
import { HUGE } from '../run/run.js'

export function connectSaveControls(app: App): void {
  onClick('save', () => {
    const { scene, setup, simulation } = app.run
    const name = `picket-${scene.name}.json`
    try {
      if (app.loader.isSpawning) throw new Error('it is still spawning')
      if (app.run.isHuge)
        throw new Error(`saving more than ${formatCount(HUGE)} agents would stall the page; use Record instead`)
      if (app.run.isEdited)
        throw new Error('an edited tree could not be loaded again; download it in the editor, then revert it')
      downloadJson(name, saveScene(scene, setup, simulation))
      showInfo(`Saved ${name}.`)
    } catch (error) {
      showError('The scene was not saved', error)
    }
  })

  const picker = byId<HTMLInputElement>('file')
  onClick('load', () => picker.click())
  picker.addEventListener('change', async () => {
    const file = picker.files?.[0]
    if (!file) return
    try {
      app.loader.open(loadScene(new Uint8Array(await file.arrayBuffer()), app.host))
      showInfo(`Loaded ${file.name}.`)
    } catch (error) {
      showError(`${file.name} was not loaded`, error)
    }
    // Otherwise picking the same file again fires no event.
    picker.value = ''
  })
}
