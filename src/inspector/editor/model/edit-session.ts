import { canEvaluate } from '../../../compiler/evaluate.js'
import { hashOf } from '../../../core/hash.js'
import type { Tree } from '../../../core/node.js'
import { writeTree } from '../../../formats/json/write.js'
import { loadTree } from '../../../formats/load.js'
import { normalizeText } from '../../../formats/source.js'
import type { BehaviorSystem } from '../../../runtime/api.js'
import type { Catalog } from './catalog.js'
import type { Draft, Drafts } from './drafts.js'
import { attachFault, type Fault, loadFaults } from './faults.js'
import { History } from './history.js'
import { type Parsed, parse } from './parse.js'
import { Saver, type SourceFile } from './saver.js'
import { isScript, isTextOnly, type Version } from './version.js'

export interface SessionHost {
  readonly behavior: BehaviorSystem
  readonly drafts: Drafts
  replaced(session: EditSession, previous: Tree<never>): void
  changed(session: EditSession): void
}

const isSame = (a: Version, b: Version): boolean => a.text === b.text && a.file === b.file
const normalized = ({ file, text }: Version): Version => ({ file, text: normalizeText(text) })
const textOf = ({ text }: SourceFile): string => normalizeText(typeof text === 'function' ? text() : text)

/** The edits to one of the game's trees. The text is the source of truth, and the nodes are parsed from it. */
export class EditSession {
  /** The game's own tree. */
  original: Tree<never>
  catalog: Catalog
  readonly source: SourceFile | undefined
  /** Present if the tree's file can be written. */
  readonly saver: Saver | undefined
  readonly history: History<Version>
  running: Tree<never>
  faults: readonly Fault[] = []
  parsed: Parsed | undefined
  /** Whether `faults` and `running` are for the current text. */
  isChecked = true
  /** Once closed, it applies nothing more. */
  isClosed = false
  /** The hash of the text that edits start from. */
  baseHash: string
  private readonly host: SessionHost
  /** The text that edits start from: that of the game's tree, or the last that was saved. */
  private base: Version
  /** The text of `original`. After a save it lags behind `base`, until the game has reloaded the file. */
  private loaded: Version
  private applied: Version

  constructor(host: SessionHost, original: Tree<never>, catalog: Catalog, source?: SourceFile) {
    this.host = host
    this.original = this.running = original
    this.catalog = catalog
    this.source = source
    this.saver = source?.savable && new Saver(this, source.savable, () => host.changed(this))
    const text = source ? textOf(source) : writeTree(catalog.tree)
    this.base = this.loaded = this.applied = normalized({ file: source?.file ?? `${original.name}.json`, text })
    this.baseHash = hashOf(this.base.text)
    this.history = new History(this.base)
    this.reparse()
  }

  get version(): Version {
    return this.history.current
  }

  /** The faults to mark on nodes. Until an edit is checked there are none, since their paths are of the text before it. */
  get currentFaults(): readonly Fault[] {
    return this.isChecked ? this.faults : []
  }

  get isEdited(): boolean {
    return !isSame(this.version, this.base)
  }

  /** Whether the agents run something other than the game's own tree. */
  get isApplied(): boolean {
    return this.running !== this.original && !isSame(this.applied, this.base)
  }

  get isUnsaved(): boolean {
    return this.host.drafts.isUnsaved(this.original.name)
  }

  /** A draft based on another version of the game's tree. It is applied only if the user asks. */
  get outdated(): Draft | undefined {
    const drafts = this.host.drafts.of(this.original.name)
    return drafts.findLast(({ base, latest }) => base !== this.baseHash && latest.text !== this.base.text)
  }

  /** Restores the stored draft that is based on this version of the tree, if there is one. */
  async resume(): Promise<void> {
    const { drafts } = this.host
    const { name } = this.original
    // Work that has reached the game's source is done, and must not be offered after the next change there.
    for (const { base, latest } of drafts.of(name))
      if (latest.text === this.base.text) drafts.put(name, base, undefined)
    const draft = drafts.of(name).find(({ base }) => base === this.baseHash)
    if (!draft) return
    for (const version of [draft.applied, draft.latest]) if (!isSame(version, this.version)) this.history.push(version)
    this.reparse()
    if (drafts.didHang) {
      this.storeDraft()
      return this.finishCheck([{ cause: 'the page hung after this edit was applied; change it to try again' }])
    }
    // A script that was never applied may be the one that hung the page.
    const mayHang = isScript(draft.latest) && !isSame(draft.latest, draft.applied)
    const first = this.apply(draft.applied, draft.latest)
    if (isScript(draft.applied)) await first
    if (!isSame(this.version, draft.latest)) return
    if (mayHang) this.finishCheck([{ cause: 'this script did not run last time; change it to try again' }])
    else await this.check()
  }

  /** Stores a change at once. It reaches agents on the next `check`. */
  write(change: Partial<Version>, undoGroup?: unknown): void {
    const version = normalized({ ...this.version, ...change })
    if (isSame(version, this.version)) return
    this.history.push(version, undoGroup)
    this.afterChange()
  }

  step(direction: 'undo' | 'redo'): void {
    this.history[direction]()
    this.afterChange()
  }

  revert(): void {
    this.write(this.base)
  }

  /** Makes a version that is now in the file the one that edits start from. */
  markSaved(version: Version): void {
    if (version === this.base) return
    this.moveDraft(version, () => {
      this.base = version
      this.baseHash = hashOf(version.text)
    })
  }

  /** Goes on with the game's reloaded tree, if that only brings back what was saved. Undo then reaches past the save. */
  adopt(tree: Tree<never>, catalog: Catalog): boolean {
    const text = textOf(this.source!)
    const saved = this.saver?.takeSent(text) ?? (this.saver && text === this.base.text ? this.base : undefined)
    if (!saved) return false
    const previous = this.running
    this.moveDraft(this.version, () => {
      this.original = tree
    })
    this.catalog = catalog
    this.loaded = saved
    if (isSame(this.applied, saved)) this.running = tree
    if (this.running !== previous) this.host.replaced(this, previous)
    this.host.changed(this)
    return true
  }

  resolveOutdated(choice: 'use' | 'discard'): void {
    const { outdated } = this
    if (!outdated) return
    if (choice === 'use') this.write(outdated.latest)
    this.host.drafts.put(this.original.name, outdated.base, undefined)
    this.host.changed(this)
  }

  /** Moves the agents to the current text if it is valid. It finishes synchronously unless the text is a script. */
  check(): Promise<void> {
    return this.apply(this.version, this.version)
  }

  /** Gives up if the text is no longer `current` once script support has loaded. */
  private async apply(version: Version, current: Version): Promise<void> {
    if (this.isClosed) return
    if (isSame(version, this.applied)) return this.finishCheck([])
    const { file, text, tree, globals, saving, savable, ...options } = this.source ?? ({} as Partial<SourceFile>)
    let next: Tree<never>
    try {
      if (isSame(version, this.loaded)) next = this.original
      else if (isScript(version)) {
        const { loadScript } = await loadScriptSupport()
        if (this.isClosed || !isSame(current, this.version)) return
        next = loadScript(version.text, { file: version.file, globals })
      } else next = loadTree(version.text, { ...options, file: version.file, nodes: this.catalog.nodes })
    } catch (thrown) {
      return this.finishCheck(loadFaults(thrown, version, this.parsed))
    }
    try {
      // No agent runs it yet, so this only checks it against the blackboard.
      this.host.behavior.replace(next, next as Tree)
    } catch (thrown) {
      return this.finishCheck([attachFault(thrown, next, version, this.parsed)])
    }
    this.activate(version, next)
  }

  private activate(version: Version, next: Tree<never>): void {
    const previous = this.running
    // Replacing a tree aborts its agents, so skip that if only comments or layout changed.
    const isCosmetic =
      next !== this.original &&
      ![version, this.applied].some(isScript) &&
      writeTree(next) === writeTree(previous === this.original ? this.catalog.tree : previous)
    if (!isCosmetic) this.running = next
    this.applied = version
    this.storeDraft()
    try {
      if (this.running !== previous) this.host.replaced(this, previous)
    } finally {
      this.finishCheck([])
    }
  }

  private finishCheck(faults: readonly Fault[]): void {
    this.faults = faults
    this.isChecked = true
    this.host.changed(this)
  }

  private afterChange(): void {
    this.isChecked = false
    this.reparse()
    this.storeDraft()
    this.host.changed(this)
  }

  private reparse(): void {
    this.parsed = isTextOnly(this.version) ? undefined : parse(this.version.text, this.saver !== undefined)
  }

  /** Stores the draft anew after a change to what it is filed under. Another tab's draft in the old place stays. */
  private moveDraft(saved: Version, change: () => void): void {
    const { drafts } = this.host
    const old = drafts.of(this.original.name).find(({ base }) => base === this.baseHash)
    if (old && [saved, this.version].some((own) => isSame(own, old.latest)))
      drafts.put(this.original.name, old.base, undefined)
    change()
    if (this.isEdited) this.storeDraft()
  }

  storeDraft(): void {
    const { baseHash: base, version: latest, applied } = this
    this.host.drafts.put(this.original.name, base, this.isEdited ? { base, latest, applied } : undefined)
  }
}

function loadScriptSupport(): Promise<typeof import('../../../formats/script/index.js')> {
  if (canEvaluate()) return import('../../../formats/script/index.js')
  throw new Error("this page's Content-Security-Policy forbids running scripts from text; download the file instead")
}
