import { loadScene, saveScene } from '../scenes/files.js'
import type { App } from './app.js'
import { byId, onClick } from './dom.js'
import { downloadJson } from './download.js'
import { complain, inform } from './notice.js'

export function connectSaveControls(app: App): void {
  onClick('save', () => {
    const { scene, setup, simulation } = app.run
    const name = `picket-${scene.name}.json`
    try {
      if (app.run.isEdited)
        throw new Error('an edited tree could not be loaded again; download it in the editor, then revert it')
      downloadJson(name, saveScene(scene, setup, simulation))
      inform(`Saved ${name}.`)
    } catch (error) {
      complain('The scene was not saved', error)
    }
  })

  const picker = byId<HTMLInputElement>('file')
  onClick('load', () => picker.click())
  picker.addEventListener('change', async () => {
    const file = picker.files?.[0]
    if (!file) return
    try {
      app.open(loadScene(new Uint8Array(await file.arrayBuffer()), app.host))
      inform(`Loaded ${file.name}.`)
    } catch (error) {
      complain(`${file.name} was not loaded`, error)
    }
    // Otherwise picking the same file again fires no event.
    picker.value = ''
  })
}
