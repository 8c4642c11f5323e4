import { messageOf } from '../../../core/errors.js'
import type { LiveFile } from '../../../formats/live.js'
import { loadTree } from '../../../formats/load.js'
import { isScriptFile } from '../../../formats/source.js'
import type { EditorFile } from '../../api.js'
import { formatOf, type Version } from './version.js'

/** The file that a tree came from. */
export interface SourceFile extends EditorFile, Pick<LiveFile, 'saving'> {
  /** The file as the game itself loads it, if the development server can write it. */
  readonly savable?: LiveFile
}

/** What saving needs of an edit session. */
interface SavableSession {
  readonly version: Version
  readonly baseHash: string
  readonly faults: readonly unknown[]
  readonly isChecked: boolean
  readonly isEdited: boolean
  check(): Promise<void>
  markSaved(version: Version): void
}

/** Writes a session's text to the file that its tree came from. */
export class Saver {
  isSaving = false
  private last: { readonly version: Version; readonly refusal?: string } | undefined
  /** The versions that were sent, and that the game has not yet reloaded. */
  private sent: Version[] = []
  private readonly session: SavableSession
  private readonly source: LiveFile
  private readonly changed: () => void

  constructor(session: SavableSession, source: LiveFile, changed: () => void) {
    this.session = session
    this.source = source
    this.changed = changed
  }

  get file(): string {
    return this.source.file
  }

  /** How the last save went, until the text changes. */
  get outcome(): { readonly refusal?: string } | undefined {
    return this.last?.version === this.session.version ? this.last : undefined
  }

  /** It never rejects. A refusal is in `outcome`. */
  async save(): Promise<void> {
    const { session } = this
    const { version } = session
    if (this.isSaving || !session.isEdited) return
    this.isSaving = true
    this.last = undefined
    this.changed()
    try {
      if (!session.isChecked) await session.check()
      if (session.version !== version) throw new Error('the text changed while it was being checked')
      if (session.faults.length > 0) throw new Error('the tree has faults')
      await this.checkAsTheGameLoads(version)
      this.sent.push(version)
      await this.source.saving!.save(version.text, session.baseHash)
      session.markSaved(version)
      this.last = { version }
    } catch (error) {
      this.sent = this.sent.filter((other) => other !== version)
      this.last = { version: session.version, refusal: messageOf(error) }
    }
    this.isSaving = false
    this.changed()
  }

  /** The saved version that a reload with this text brings back, if any. It can come before the server's answer. */
  takeSent(text: string): Version | undefined {
    const index = this.sent.findIndex((version) => version.text === text)
    return this.sent.splice(0, index + 1).at(-1)
  }

  /** The editor knows more nodes than the game gives to this file, and can open a file of another format. */
  private async checkAsTheGameLoads(version: Version): Promise<void> {
    const { text, tree, globals = {}, saving, ...options } = this.source
    const { file } = this
    if (formatOf(version.file) !== formatOf(file)) throw new Error(`${version.file} is not in the format of ${file}`)
    const listed = Object.entries(globals).filter(([name]) => saving!.globals.includes(name))
    try {
      if (!isScriptFile(file)) loadTree(version.text, options)
      else if (listed.length < Object.keys(globals).length) {
        const { loadScript } = await import('../../../formats/script/index.js')
        loadScript(version.text, { file, globals: Object.fromEntries(listed) })
      }
    } catch (error) {
      const option = isScriptFile(file) ? "the Vite plugin's globals" : "liveTree's nodes"
      throw new Error(`the game could not load it (${messageOf(error)}). Add what is missing to ${option}`)
    }
  }
}
