import { holdsFocus } from '../../dom.js'
import type { Fault } from '../model/faults.js'
import { isSamePath, type Path } from '../model/item.js'
import { CodeField } from './code-field.js'
import type { CodeInputOptions } from './code-input.js'

interface Shown {
  readonly path: Path
  readonly param: string
  readonly field: CodeField
}

/** The code fields on show. One that is asked for again after a rebuild is reused, so that undo keeps its caret. */
export class CodeFields {
  private shown = new Map<string, Shown>()
  private spare = new Map<string, Shown>()

  /** `build` calls `fieldFor`, and puts the fields in the page. */
  rebuild(build: () => void): void {
    const focused = [...this.shown].find(([, { field }]) => holdsFocus(field.element))?.[0]
    this.spare = this.shown
    this.shown = new Map()
    build()
    for (const [id, { field }] of this.spare) if (!this.shown.has(id)) field.dispose()
    if (focused) this.shown.get(focused)?.field.focus()
  }

  fieldFor(path: Path, param: string, text: string, options: CodeInputOptions): HTMLElement {
    const id = JSON.stringify([path, param, options.label, options.scope().hasStatements])
    const field = this.spare.get(id)?.field ?? new CodeField(options)
    field.setText(text)
    this.shown.set(id, { path, param, field })
    return field.element
  }

  mark(faults: readonly Fault[]): void {
    for (const shown of this.shown.values()) {
      const own = faults.filter((fault) => isIn(fault, shown))
      shown.field.mark(own.map(({ codeOffset, cause }) => ({ offset: codeOffset!, message: cause })))
    }
  }

  /** Puts the caret at a fault, if it is in one of the fields. */
  reveal(fault: Fault): void {
    for (const shown of this.shown.values()) if (isIn(fault, shown)) shown.field.focus(fault.codeOffset)
  }

  /** Focuses the field with this element, with the caret at its end. */
  focus(element: Element): void {
    for (const { field } of this.shown.values()) if (field.element === element) field.focus(Infinity)
  }
}

function isIn({ path, param, codeOffset }: Fault, shown: Shown): boolean {
  return codeOffset !== undefined && param === shown.param && isSamePath(path!, shown.path)
}
