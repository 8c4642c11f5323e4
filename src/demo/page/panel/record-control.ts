import { writeRecording } from '../../files.js'
import { formatCount } from '../../scaffold/view-format.js'
import type { App } from '../app.js'
import { byId, downloadJson, onClick } from '../dom.js'
import { clearNotice, showInfo } from '../notice.js'
import type { Run } from '../run/run.js'

export function connectRecordControl(app: App): void {
  onClick('record', () => {
    if (app.run.recording) return finish(app.run)
    clearNotice()
    // A replay begins at the scene's start, so the recording must too.
    app.loader.open(app.loader.choice, (run) => {
      run.recording = []
      showRecording(true)
    })
  })
  // Leaving a run ends its recording, which is downloaded rather than lost.
  app.onRunEnd(finish)
}

function finish(run: Run): void {
  const { scene, setup, recording } = run
  if (!recording) return
  run.recording = undefined
  showRecording(false)
  if (recording.length === 0) {
    showInfo('Nothing was recorded, because no tick ran.')
    return
  }
  const name = `picket-${scene.name}-input.json`
  downloadJson(name, writeRecording(scene, setup, recording))
  const hash = run.isHuge || run.revision > 0 ? '' : `, hash ${run.hash()}`
  showInfo(
    `Recorded up to tick ${formatCount(recording.length)}${hash}. To replay it:\n` +
      `picket sim ${scene.name} --input ${name}${run.revision > 0 ? "\nA replay runs the scene's own trees, without your edits, so it will differ." : ''}`,
  )
}

function showRecording(recording: boolean): void {
  const button = byId('record')
  button.textContent = recording ? 'Stop recording' : 'Record'
  button.classList.toggle('recording', recording)
}
