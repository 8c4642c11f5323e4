import type { BlackboardSchema } from '../../core/keys.js'
import type { Session } from './model/session.js'
import { Workspace } from './model/workspace.js'
import type { Editor, EditorOptions } from './options.js'
import { Shell } from './view/shell.js'
import { STYLES } from './view/styles.js'

export type { Editor, EditorFile, EditorOptions } from './options.js'

/** How often the editor looks for newcomers on a tree that it has replaced. */
const FOLLOW_MS = 100

/** An editor for the trees of one behavior system. Each valid edit replaces the tree of its running agents. */
export function createEditor<S extends BlackboardSchema>(options: EditorOptions<S>): Editor {
  const workspace = new Workspace(options as EditorOptions, `picket-editor:${location.pathname}`, () => localStorage)
  const element = document.createElement('div')
  const root = element.attachShadow({ mode: 'open' })
  const sheet = new CSSStyleSheet()
  sheet.replaceSync(STYLES)
  root.adoptedStyleSheets = [sheet]

  let shell: Shell | undefined
  const show = (session: Session): void => {
    if (session === shell?.session) return
    const previous = shell
    shell = new Shell(workspace, session)
    previous?.close()
    root.append(shell.element)
    shell.update()
  }
  workspace.onChange = (session) => session === shell?.session && shell.update()
  workspace.onSupersede = (old, next) => old === shell?.session && show(next)
  workspace.follow()
  const timer = setInterval(() => {
    workspace.follow()
    shell?.recount()
  }, FOLLOW_MS)

  return {
    element,
    open: (tree) => show(workspace.open(tree)),
    dispose() {
      clearInterval(timer)
      workspace.dispose()
      shell?.close()
      shell = undefined
      element.remove()
    },
  }
}
