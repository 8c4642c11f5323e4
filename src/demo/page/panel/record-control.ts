import { writeRecording } from '../../files.js'
import { formatCount } from '../../scaffold/view-format.js'
import type { App } from '../app.js'
import { byId, downloadJson, onClick } from '../dom.js'
import { clearNotice, pinNotice, showInfo } from '../notice.js'
import type { Run } from '../run/run.js'
import {
  forgetRecording,
  OWN_KEY,
  type RecordingFile,
  storedRecordings,
  storeRecording,
} from '../run/stored-recordings.js'

const NOTHING_RECORDED = 'Nothing was recorded, because no tick ran.'

export function connectRecordControl(app: App): void {
  onClick('record', () => {
    if (app.run.recording) return showInfo(finish(app.run)?.summary ?? NOTHING_RECORDED)
    clearNotice()
    // A replay begins at the scene's start, so the recording must too.
    app.loader.open(app.loader.choice, (run) => {
      run.recording = []
      showRecording(true)
    })
  })
  app.onRunEnd((run) => {
    if (!run.recording) return
    const file = finish(run)
    if (!file) return showInfo(NOTHING_RECORDED)
    // Whatever ended the run may have a message of its own, and a browser may block a download that nobody asked for.
    pinNotice(file.summary, { 'Download again': () => downloadJson(file.name, file.text) })
  })
  guardAgainstLeaving(app)
  for (const [key, file] of storedRecordings()) offer(key, file)
}

function guardAgainstLeaving(app: App): void {
  addEventListener('beforeunload', (event) => {
    if (app.run.recording?.length) event.preventDefault()
  })
  // A phone may close a hidden tab with no further event.
  const store = (): void => {
    const file = fileOf(app.run)
    if (file) storeRecording(file)
  }
  addEventListener('pagehide', store)
  document.addEventListener('visibilitychange', () => (document.hidden ? store() : forgetRecording(OWN_KEY)))
}

function offer(key: string, { name, text, summary }: RecordingFile): void {
  const discard = (): void => {
    forgetRecording(key)
    unpin()
  }
  const download = (content: string): void => {
    downloadJson(name, content)
    discard()
    showInfo(summary)
  }
  const unpin = text
    ? pinNotice(`The page was left during a recording, and has kept it.\n${summary}`, {
        Download: () => download(text),
        Discard: discard,
      })
    : pinNotice(`The page was left during a recording, which was too long to keep.\n${summary.split('. ')[0]}.`, {
        Discard: discard,
      })
}

/** Ends the recording, and downloads it unless it is empty. */
function finish(run: Run): Required<RecordingFile> | undefined {
  const file = fileOf(run)
  run.recording = undefined
  showRecording(false)
  if (file) downloadJson(file.name, file.text)
  return file
}

function fileOf(run: Run): Required<RecordingFile> | undefined {
  const { scene, setup, recording } = run
  if (!recording?.length) return undefined
  const name = `picket-${scene.name}-input.json`
  const hash = run.isHuge || run.revision > 0 ? '' : `, hash ${run.hash()}`
  const summary =
    `Recorded up to tick ${formatCount(recording.length)}${hash}. To replay it:\n` +
    `picket sim ${scene.name} --input ${name}${warningOf(run)}`
  return { name, text: writeRecording(scene, setup, recording), summary }
}

function warningOf({ reloadedFile, revision }: Run): string {
  if (reloadedFile)
    return `\n${reloadedFile} was reloaded meanwhile. A replay runs one version throughout, so it will differ.`
  return revision > 0 ? "\nA replay runs the scene's own trees, without your edits, so it will differ." : ''
}

function showRecording(recording: boolean): void {
  const button = byId('record')
  button.textContent = recording ? 'Stop recording' : 'Record'
  button.classList.toggle('recording', recording)
}
