import type { Tree } from '../core/node.js'
import type { BehaviorSystem } from '../runtime/api.js'
import type { InspectorOptions } from './api.js'
import type { EditMark } from './editor/edit-mark.js'
import type { Editor } from './editor/index.js'
import { Drafts } from './editor/model/drafts.js'

const importEditor = () => Promise.all([import('./editor/index.js'), import('./editor/edit-mark.js')])
/** Kept, because a second `import()` can take a frame, and a restarted game would tick before its edits apply. */
let modules: Awaited<ReturnType<typeof importEditor>> | undefined

/** A page that still responds this long after its stored edits were applied has not hung on them. */
const START_MS = 2000

/** Loads one inspector's editor: for its tab, or with `resumeEdits` at once if there is stored work. */
export class EditorLoader {
  readonly drafts: Drafts
  private readonly behavior: BehaviorSystem
  private readonly options: InspectorOptions
  private readonly showTree: (tree: Tree<never>) => void
  private loading: Promise<Editor> | undefined
  private editor: Editor | undefined
  private mark: EditMark | undefined
  private isDisposed = false
  private endStart: (() => void) | undefined

  constructor(behavior: BehaviorSystem, options: InspectorOptions, showTree: (tree: Tree<never>) => void) {
    this.behavior = behavior
    this.options = options
    this.showTree = showTree
    this.drafts = new Drafts(options.storageKey ?? `picket-editor:${location.pathname}`, () => localStorage)
    if (!options.resumeEdits || this.drafts.isEmpty) return
    void this.resume()
  }

  get editedTrees(): string[] {
    return this.editor?.workspace.edited.map(({ original }) => original.name) ?? []
  }

  load(): Promise<Editor> {
    this.loading ??= this.start()
    return this.loading
  }

  dispose(): void {
    this.isDisposed = true
    this.endStart?.()
    this.mark?.dispose()
    this.editor?.dispose()
  }

  /** An edit that hangs the game must not do so at every start, or it could never be reverted. */
  private async resume(): Promise<void> {
    const clearFlag = this.drafts.beginStart()
    const end = (): void => {
      this.endStart = undefined
      removeEventListener('pagehide', end)
      clearFlag()
    }
    this.endStart = end
    addEventListener('pagehide', end)
    try {
      await this.load()
    } catch (error) {
      if (!this.isDisposed) console.error('Picket could not apply the stored edits:', error)
    }
    setTimeout(() => this.endStart?.(), START_MS)
  }

  private async start(): Promise<Editor> {
    const { behavior, options } = this
    // Always waits, so that `onReplace` is never called before `mountInspector` has returned.
    modules = await (modules ?? importEditor())
    if (this.isDisposed) throw new Error('the inspector has been disposed of')
    const [{ createEditor }, { EditMark }] = modules
    const editor = createEditor(behavior, options, this.drafts)
    this.editor = editor
    // Only now, so that `onReplace` can read `editedTrees`.
    editor.workspace.sync()
    if (options.resumeEdits)
      this.mark = new EditMark(editor.workspace, options.canvas, ({ running }) => this.showTree(running))
    return editor
  }
}
