// What the text view and the code fields have in common.
import type { EditorView } from '@codemirror/view'

export const MONOSPACE = '12px / 1.6 ui-monospace, Menlo, Consolas, monospace'
/** CodeMirror's own underlines are images, which a strict Content-Security-Policy blocks. */
export const ERROR_MARK = { background: '#ff7b7b26', textDecoration: 'underline wavy var(--bad)' } as const

/** A longer pause in typing starts a new step of undo. */
const PAUSE_MS = 700

/** Groups keystrokes into steps of undo. */
export class UndoGroups {
  private group = { last: -Infinity }

  /** The group of a keystroke made now. */
  current(): object {
    const now = performance.now()
    if (now - this.group.last > PAUSE_MS) this.group = { last: now }
    this.group.last = now
    return this.group
  }
}

/** Replaces only what differs, which keeps the scroll position. It does not count as typing. */
export function showText(view: EditorView, text: string): void {
  const { state } = view
  const old = state.doc.toString()
  if (old === text) return
  const shorter = Math.min(old.length, text.length)
  let [from, tail] = [0, 0]
  while (from < shorter && old[from] === text[from]) from++
  while (from + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++
  const changes = state.changes({ from, to: old.length - tail, insert: text.slice(from, text.length - tail) })
  view.update([
    state.update({ changes, selection: { anchor: changes.newLength - tail }, scrollIntoView: view.hasFocus }),
  ])
}

/** The length of the name, number, quoted name or operator at which a fault in code starts. */
export function faultyLength(text: string, offset: number): number {
  return /^('[^'"\n]*'|[\p{ID_Continue}$]+|[=!<>&|*?]+|.)/u.exec(text.slice(offset, offset + 200))?.[0].length ?? 0
}
