import { standardKeymap } from '@codemirror/commands'
import { json } from '@codemirror/lang-json'
import {
  bracketMatching,
  defaultHighlightStyle,
  HighlightStyle,
  indentOnInput,
  syntaxHighlighting,
} from '@codemirror/language'
import { type Diagnostic, setDiagnostics } from '@codemirror/lint'
import { Compartment, type Extension } from '@codemirror/state'
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view'
import type { EditSession } from '../model/edit-session.js'
import type { Fault } from '../model/faults.js'
import { isScript, isTextOnly } from '../model/version.js'
import { ERROR_MARK, faultyLength, MONOSPACE, showText, UndoGroups } from './code-mirror.js'

/** A session's text in CodeMirror. Undo belongs to the session, so that both views share it. */
export class TextView {
  private readonly session: EditSession
  private readonly view: EditorView
  private readonly language = new Compartment()
  private file = ''
  private marked: readonly Fault[] | undefined
  private readonly undoGroups = new UndoGroups()

  constructor(session: EditSession, parent: HTMLElement) {
    this.session = session
    this.view = new EditorView({
      parent,
      // In a shadow root CodeMirror uses adopted style sheets, which a strict Content-Security-Policy allows.
      root: parent.getRootNode() as ShadowRoot,
      doc: session.version.text,
      extensions: [
        appearance(),
        indentOnInput(),
        keymap.of(standardKeymap),
        this.language.of([]),
        EditorView.contentAttributes.of({ 'aria-label': 'Text of the tree' }),
      ],
      dispatchTransactions: (transactions, view) => {
        view.update(transactions)
        if (transactions.some(({ docChanged }) => docChanged))
          session.write({ text: view.state.doc.toString() }, this.undoGroups.current())
      },
    })
  }

  render(): void {
    const { version, faults, isChecked } = this.session
    showText(this.view, version.text)
    if (version.file !== this.file) void this.chooseLanguage()
    if (!isChecked || faults === this.marked) return
    this.marked = faults
    this.view.dispatch(
      setDiagnostics(
        this.view.state,
        faults.flatMap((fault) => diagnose(fault, version.text)),
      ),
    )
  }

  show(offset: number): void {
    this.view.dispatch({ selection: { anchor: Math.min(offset, this.view.state.doc.length) }, scrollIntoView: true })
    this.view.focus()
  }

  dispose(): void {
    this.view.destroy()
  }

  private async chooseLanguage(): Promise<void> {
    const { version } = this.session
    this.file = version.file
    let language: Extension = isTextOnly(version) ? [] : json()
    // If highlighting fails to load, the text can still be edited.
    if (isScript(version))
      language = await import('@codemirror/lang-javascript').then(
        ({ javascript }) => javascript(),
        () => [],
      )
    if (this.file === version.file) this.view.dispatch({ effects: this.language.reconfigure(language) })
  }
}

/** Underlines the string, word or symbol at which a fault starts. */
function diagnose({ offset, codeOffset, cause }: Fault, text: string): Diagnostic[] {
  if (offset === undefined) return []
  const inJson = /^("(\\.|[^"\\\n])*"|[\p{L}\p{N}_$.-]+|\S)/u.exec(text.slice(offset, offset + 200))?.[0].length ?? 0
  const length = codeOffset === undefined ? inJson : faultyLength(text, offset)
  return [{ from: offset, to: offset + length, severity: 'error', message: cause }]
}

function appearance(): Extension {
  const lightened = defaultHighlightStyle.specs.map((spec) =>
    spec.color ? { ...spec, color: `oklch(from ${spec.color} 0.82 0.09 calc(h + 130))` } : spec,
  )
  const theme = {
    '&': { height: '100%' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { font: MONOSPACE },
    '.cm-gutters': { background: 'var(--night)', color: 'var(--muted)', border: 'none' },
    '.cm-activeLine': { background: '#ffffff0a' },
    '.cm-lintRange-error': ERROR_MARK,
  }
  return [
    lineNumbers(),
    highlightActiveLine(),
    bracketMatching(),
    EditorView.lineWrapping,
    syntaxHighlighting(HighlightStyle.define(lightened)),
    EditorView.theme(theme, { dark: true }),
  ]
}
