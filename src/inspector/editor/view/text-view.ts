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
import { type EditSession, isScript, isTextOnly } from '../model/edit-session.js'
import type { Fault } from '../model/faults.js'

/** A longer pause in typing starts a new step of undo. */
const PAUSE_MS = 700

/** A session's text in CodeMirror. Undo belongs to the session, so that both views share it. */
export class TextView {
  private readonly session: EditSession
  private readonly view: EditorView
  private readonly language = new Compartment()
  private file = ''
  private marked: readonly Fault[] | undefined
  private undoGroup = { last: 0 }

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
        if (transactions.some(({ docChanged }) => docChanged)) this.onInput()
      },
    })
  }

  render(): void {
    const { version, faults, isChecked } = this.session
    this.showText(version.text)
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

  private onInput(): void {
    const now = performance.now()
    if (now - this.undoGroup.last > PAUSE_MS) this.undoGroup = { last: now }
    this.undoGroup.last = now
    this.session.write({ text: this.view.state.doc.toString() }, this.undoGroup)
  }

  /** Replaces only what differs, which keeps the scroll position. */
  private showText(text: string): void {
    const { state } = this.view
    const old = state.doc.toString()
    if (old === text) return
    const shorter = Math.min(old.length, text.length)
    let [from, tail] = [0, 0]
    while (from < shorter && old[from] === text[from]) from++
    while (from + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++
    const changes = { from, to: old.length - tail, insert: text.slice(from, text.length - tail) }
    this.view.update([
      state.update({ changes, selection: { anchor: text.length - tail }, scrollIntoView: this.view.hasFocus }),
    ])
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
function diagnose({ offset, cause }: Fault, text: string): Diagnostic[] {
  if (offset === undefined) return []
  const length = /^("(\\.|[^"\\\n])*"|[\p{L}\p{N}_$.-]+|\S)/u.exec(text.slice(offset, offset + 200))?.[0].length ?? 0
  return [{ from: offset, to: offset + length, severity: 'error', message: cause }]
}

function appearance(): Extension {
  const lightened = defaultHighlightStyle.specs.map((spec) =>
    spec.color ? { ...spec, color: `oklch(from ${spec.color} 0.82 0.09 calc(h + 130))` } : spec,
  )
  const theme = {
    '&': { height: '100%' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { font: '12px / 1.6 ui-monospace, Menlo, Consolas, monospace' },
    '.cm-gutters': { background: 'var(--night)', color: 'var(--muted)', border: 'none' },
    '.cm-activeLine': { background: '#ffffff0a' },
    // CodeMirror's own underlines are images, which a strict Content-Security-Policy blocks.
    '.cm-lintRange-error': { background: '#ff7b7b26', textDecoration: 'underline wavy var(--bad)' },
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
