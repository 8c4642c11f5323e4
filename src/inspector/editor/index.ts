import type { BlackboardSchema } from '../../core/keys.js'
import type { Editor, EditorOptions } from './options.js'

export type { Editor, EditorFile, EditorOptions } from './options.js'

/** An editor for the trees of one behavior system. Each valid edit replaces the tree of its running agents. */
export function createEditor<S extends BlackboardSchema>(_options: EditorOptions<S>): Editor {
  const element = document.createElement('div')
  return { element, open() {}, dispose: () => element.remove() }
}
