import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete'
import { insertNewlineKeepIndent, standardKeymap } from '@codemirror/commands'
import { setDiagnostics } from '@codemirror/lint'
import { Decoration, type DecorationSet, EditorView, keymap, placeholder, tooltips } from '@codemirror/view'
import { scan } from '../model/code.js'
import type { CodeScope } from '../model/code-names.js'
import { suggest } from '../model/completion.js'
import { ERROR_MARK, faultyLength, MONOSPACE, showText, UndoGroups } from './code-mirror.js'

export interface CodeInputOptions {
  readonly label: string
  scope(): CodeScope
  /** `undoGroup` stays the same until typing pauses. */
  set(text: string, undoGroup: unknown): void
  /** Called on Enter in code that is one value. */
  leave(): void
}

/** A fault's place in the code, and its message. */
export interface CodeMark {
  readonly offset: number
  readonly message: string
}

const THEME = {
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { font: MONOSPACE },
  '.cm-content': { padding: '3px 0' },
  '.cm-placeholder': { color: 'var(--muted)' },
  '.cm-lintRange-error': ERROR_MARK,
  '.cm-lintPoint-error:after': { borderBottomColor: 'var(--bad)' },
  '.cm-tooltip': {
    border: '1px solid var(--line)',
    borderRadius: '6px',
    background: 'var(--control)',
    overflow: 'hidden',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { font: MONOSPACE, maxHeight: '13em', minWidth: '200px' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '3px 8px' },
  '.cm-tooltip-autocomplete ul li[aria-selected]': { background: '#1a5b93' },
  '.cm-completionMatchedText': { color: '#bfe1ff', fontWeight: '700', textDecoration: 'none' },
  '.cm-completionDetail': { color: '#b9c4d4', fontSize: '11px', fontStyle: 'normal', marginLeft: '1em' },
}

/** One piece of code in CodeMirror, with completion and its faults. Undo belongs to the session. */
export class CodeInput {
  private readonly view: EditorView

  constructor(parent: HTMLElement, text: string, { label, scope, set, leave }: CodeInputOptions) {
    const { hasStatements, words } = scope()
    const keywords = words.flatMap(({ name, type }) => (type === 'keyword' ? name : []))
    const undoGroups = new UndoGroups()
    const finish = (): boolean => {
      leave()
      return true
    }
    this.view = new EditorView({
      parent,
      root: parent.getRootNode() as ShadowRoot,
      doc: text,
      extensions: [
        autocompletion({ override: [(context) => complete(context, scope())], icons: false, interactionDelay: 0 }),
        keymap.of([
          { key: 'Tab', run: acceptCompletion },
          { key: 'Enter', run: hasStatements ? insertNewlineKeepIndent : finish, shift: insertNewlineKeepIndent },
          ...standardKeymap,
        ]),
        // The list would be cut off by the scrolling pane that holds the field.
        tooltips({ parent: parent.closest<HTMLElement>('.editor')! }),
        placeholder('Ctrl+Space lists names'),
        EditorView.decorations.compute(['doc'], ({ doc }) => highlight(doc.toString(), keywords)),
        EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': label }),
        EditorView.theme(THEME, { dark: true }),
      ],
      dispatchTransactions: (transactions, view) => {
        view.update(transactions)
        if (transactions.some(({ docChanged }) => docChanged)) set(view.state.doc.toString(), undoGroups.current())
      },
    })
  }

  setText(text: string): void {
    showText(this.view, text)
  }

  mark(marks: readonly CodeMark[]): void {
    const { state, contentDOM } = this.view
    const text = state.doc.toString()
    const diagnostics = marks.map(({ offset, message }) => {
      // Where something is missing at the end, the last character is marked, since a bare point is easy to miss.
      const from = Math.max(0, Math.min(offset, text.trimEnd().length - 1))
      return { from, to: from + faultyLength(text, from), severity: 'error', message } as const
    })
    contentDOM.ariaInvalid = String(marks.length > 0)
    this.view.dispatch(setDiagnostics(state, diagnostics))
  }

  focus(offset?: number): void {
    const { view } = this
    if (offset !== undefined)
      view.dispatch({ selection: { anchor: Math.min(offset, view.state.doc.length) }, scrollIntoView: true })
    view.focus()
  }

  dispose(): void {
    this.view.destroy()
  }
}

function complete({ state, pos, explicit }: CompletionContext, scope: CodeScope): CompletionResult | null {
  const found = suggest(state.doc.toString(), pos, scope)
  if (!found || !(explicit || found.isExpected || found.from < pos)) return null
  // A finished word offers nothing, so that Enter starts a new line.
  const typed = state.sliceDoc(found.from, pos)
  if (!explicit && found.options.some(({ label, insert = label }) => insert === typed)) return null
  const options = found.options.map(({ label, detail, insert, rank }) => ({
    label,
    detail,
    apply: insert,
    boost: rank,
  }))
  return { from: found.from, options }
}

/** Left to itself, Chrome carries the old text's colour over in an inline style, which a strict policy reports. */
function typeOverSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  // From the page, since CodeMirror may not have heard of a selection that was only just made. Only Chrome has this method.
  const selected = (view.root as Partial<Document>).getSelection?.()
  const range = selected?.rangeCount ? selected.getRangeAt(0) : undefined
  if (inputType !== 'insertText' || data === null || !range || range.collapsed) return false
  const from = view.posAtDOM(range.startContainer, range.startOffset)
  const changes = view.state.changes({ from, to: view.posAtDOM(range.endContainer, range.endOffset), insert: data })
  const selection = { anchor: from + view.state.toText(data).length }
  view.dispatch({ changes, selection, userEvent: 'input.type', scrollIntoView: true })
  return true
}

function highlight(code: string, keywords: readonly string[]): DecorationSet {
  return Decoration.set(
    scan(code).flatMap(({ kind, text, from, to }) => {
      const style = kind !== 'name' ? kind : keywords.includes(text) ? 'keyword' : code[to] === '(' && 'function'
      return style ? Decoration.mark({ class: `code-${style}` }).range(from, to) : []
    }),
  )
}
