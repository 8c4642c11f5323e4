import { bytesOf } from '../../files.js'
import type { LevelSource } from '../../scaffold/level-import.js'
import type { SceneLevel } from '../../scaffold/scene.js'
import { viewOf } from '../../scenes/views.js'
import { chooseScene } from '../../setup.js'
import type { App } from '../app.js'
import { byId, onClick, setText } from '../dom.js'
import { clearNotice, showError } from '../notice.js'
import { LevelDialog } from './level-dialog.js'

/** Among several files, the level is the first whose name fits the earliest of these. The rest are what it refers to. */
const LEVEL_NAMES = [/\.(tmx|tmj|ldtk)$/i, /\.ldtkl$/i, /\.json$/i, /^/]

/** Opens a visitor's own level, picked or dropped, in a scene that takes one. */
export function connectLevelControls(app: App): void {
  const dialog = new LevelDialog(play)
  const picker = byId<HTMLInputElement>('level-file')

  function play(level: SceneLevel | undefined, maxAgents = Infinity): void {
    const { scene, setup } = app.loader.choice
    // A count that was cut to fit one level should not carry over to the next.
    const wanted = setup.level ? Math.max(setup.agents, scene.defaultAgents) : setup.agents
    app.loader.open(chooseScene({ scene: scene.name, ...setup, agents: Math.min(wanted, maxAgents), level }))
    clearNotice()
  }

  async function open(files: readonly File[]): Promise<void> {
    const { levels } = app.run.view
    const main = LEVEL_NAMES.map((pattern) => files.find(({ name }) => pattern.test(name))).find(Boolean)
    if (!levels || !main) return
    try {
      const [source, importer] = await Promise.all([sourceOf(main, files), levels.loadImporter()])
      if (app.run.view.levels !== levels) return
      dialog.open(source, importer, levels.preview)
      clearNotice()
    } catch (error) {
      showError('The level was not opened', error)
    }
  }

  onClick('level-open', () => picker.click())
  onClick('level-reset', () => play(undefined))
  picker.addEventListener('change', async () => {
    await open([...(picker.files ?? [])])
    // Otherwise picking the same file again fires no event.
    picker.value = ''
  })
  listenForDrops(() => app.run.view.levels !== undefined, open)
  app.loader.onChoice(({ scene, setup }) => {
    const { levels } = viewOf(scene)
    const name = (setup.level ?? levels?.builtIn)?.name ?? ''
    byId('level-section').hidden = !levels
    byId('level-reset').hidden = !setup.level
    setText(byId('level-name'), name)
    byId('level-name').title = name
  })
}

/** The browser gives no folders, so a file that the level refers to is found by its name alone. */
async function sourceOf(main: File, files: readonly File[]): Promise<LevelSource> {
  const contents = new Map<string, Uint8Array>()
  for (const file of files) contents.set(file.name, await bytesOf(file))
  function readFile(path: string): Uint8Array {
    const content = contents.get(path.split(/[\\/]/).at(-1)!)
    if (!content) throw new Error('open it together with the level')
    return content
  }
  // A Tiled map alone loads without its tilesets. An LDtk level in a file of its own cannot be done without.
  const needsOthers = files.length > 1 || /\.ldtk$/i.test(main.name)
  return { file: main.name, content: contents.get(main.name)!, readFile: needsOthers ? readFile : undefined }
}

function listenForDrops(isActive: () => boolean, onDrop: (files: File[]) => void): void {
  const note = byId('drop-note')
  // The editor takes files that are dropped on it.
  const accepts = ({ dataTransfer, target }: DragEvent): boolean =>
    isActive() && !!dataTransfer?.types.includes('Files') && !(target instanceof Node && byId('dock').contains(target))
  addEventListener('dragover', (event) => {
    note.hidden = !accepts(event)
    if (!note.hidden) event.preventDefault()
  })
  addEventListener('dragleave', ({ relatedTarget }) => {
    if (!relatedTarget) note.hidden = true
  })
  addEventListener('drop', (event) => {
    note.hidden = true
    if (!accepts(event)) return
    event.preventDefault()
    onDrop([...event.dataTransfer!.files])
  })
}
