import { messageOf } from '../../../core/errors.js'
import { make } from '../../dom.js'
import type { CodeInput, CodeInputOptions, CodeMark } from './code-input.js'

/** A field for code. CodeMirror is fetched when the first one is shown, so a game without expressions never loads it. */
export class CodeField {
  readonly element: HTMLElement
  private input: CodeInput | undefined
  private text = ''
  private marks: readonly CodeMark[] = []
  private readonly loading: Promise<void>
  private isDisposed = false

  constructor(options: CodeInputOptions) {
    this.element = make('div', { class: 'code' })
    this.loading = import('./code-input.js').then(
      ({ CodeInput }) => {
        if (this.isDisposed) return
        this.input = new CodeInput(this.element, this.text, options)
        this.input.mark(this.marks)
      },
      (error) => this.element.replaceChildren(`The code field did not load: ${messageOf(error)}`),
    )
  }

  setText(text: string): void {
    this.text = text
    this.input?.setText(text)
  }

  mark(marks: readonly CodeMark[]): void {
    this.marks = marks
    this.input?.mark(marks)
  }

  /** `offset` moves the caret. */
  focus(offset?: number): void {
    if (this.input) this.input.focus(offset)
    else void this.loading.then(() => this.isDisposed || this.input?.focus(offset))
  }

  dispose(): void {
    this.isDisposed = true
    this.input?.dispose()
  }
}
