import { messageOf } from '../../../core/errors.js'
import type { LevelChoice, LevelChoices, LevelImporter, LevelSource } from '../../scaffold/level-import.js'
import type { SceneLevel } from '../../scaffold/scene.js'
import type { LevelSupport } from '../../scaffold/view.js'
import { byId, onClick, setText } from '../dom.js'

interface OpenFile {
  source: LevelSource
  choices: readonly LevelChoice[]
  readonly importer: LevelImporter
  readonly preview: LevelSupport['preview']
}

/** Asks which level and layers of a file to use, and previews them. The scene is untouched until **Play**. */
export class LevelDialog {
  private readonly dialog = byId<HTMLDialogElement>('level-dialog')
  private readonly level = byId<HTMLSelectElement>('level-choice')
  private readonly walls = byId<HTMLSelectElement>('level-walls')
  private readonly mud = byId<HTMLSelectElement>('level-mud')
  private file: OpenFile | undefined
  private result: ReturnType<LevelImporter['read']> | undefined

  constructor(onPlay: (level: SceneLevel, maxAgents: number) => void) {
    this.level.addEventListener('change', () => this.attempt(() => this.changeLevel()))
    for (const select of [this.walls, this.mud])
      select.addEventListener('change', () => this.attempt(() => this.read()))
    onClick('level-cancel', () => this.dialog.close())
    onClick('level-play', () => {
      const { level, maxAgents } = this.result!
      this.attempt(() => {
        onPlay(level, maxAgents)
        this.dialog.close()
      })
    })
    this.dialog.addEventListener('close', () => {
      if (!this.dialog.open) this.file = this.result = undefined
    })
  }

  /** Throws, and stays as it was, if the file's layers cannot be listed. */
  open(source: LevelSource, importer: LevelImporter, preview: LevelSupport['preview']): void {
    const listed = importer.list(source)
    const level = listed.levels.length > 1 ? listed.levels[0] : undefined
    this.file = { source: { ...source, level }, choices: listed.choices, importer, preview }
    setText(byId('level-title'), source.file)
    byId('level-choice-row').hidden = level === undefined
    this.level.replaceChildren(...listed.levels.map((name) => new Option(name, name)))
    this.showChoices(listed)
    this.attempt(() => this.read())
    if (!this.dialog.open) this.dialog.showModal()
  }

  /** Keeps the layers that were chosen, if the next level has them too. */
  private changeLevel(): void {
    const file = this.file!
    const [walls, mud] = this.chosen()
    file.source = { ...file.source, level: this.level.value }
    const listed = file.importer.list(file.source)
    const same = (old: LevelChoice | undefined) => listed.choices.find(({ label }) => label === old?.label)
    file.choices = listed.choices
    this.showChoices({ ...listed, walls: same(walls) ?? listed.walls, mud: same(mud) })
    this.read()
  }

  private showChoices({ choices, walls, mud }: LevelChoices): void {
    const options = () => choices.map(({ label }) => new Option(label))
    this.walls.replaceChildren(...options())
    this.mud.replaceChildren(new Option('None'), ...options())
    this.walls.selectedIndex = choices.indexOf(walls)
    this.mud.selectedIndex = mud ? choices.indexOf(mud) + 1 : 0
  }

  private chosen(): [walls: LevelChoice, mud: LevelChoice | undefined] {
    const { choices } = this.file!
    return [choices[this.walls.selectedIndex]!, choices[this.mud.selectedIndex - 1]]
  }

  private read(): void {
    const { source, importer, preview } = this.file!
    this.result = importer.read(source, ...this.chosen())
    const { level } = this.result
    const note = `${level.plan[0]!.length} × ${level.plan.length} cells. Playing it restarts the scene.`
    this.show(note, preview(level))
  }

  private attempt(work: () => void): void {
    try {
      work()
    } catch (error) {
      this.result = undefined
      this.show(`This cannot be played: ${messageOf(error)}`)
    }
  }

  private show(note: string, picture?: HTMLCanvasElement): void {
    setText(byId('level-note'), note)
    byId('level-note').classList.toggle('error', !picture)
    byId('level-preview').replaceChildren(...(picture ? [picture] : []))
    byId<HTMLButtonElement>('level-play').disabled = !picture
  }
}
