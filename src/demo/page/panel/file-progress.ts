import { byId, onClick, setText } from '../dom.js'

/** The card that shows while a large scene is loaded or saved. A later job cancels an earlier. */
export class FileProgress {
  private readonly card = byId('file-progress')
  private readonly bar = byId<HTMLProgressElement>('file-bar')
  private job: object | undefined

  constructor() {
    onClick('file-cancel', () => this.end())
  }

  /** Returns the function that shows a share of the work as done. That resolves once drawn, to false if cancelled. */
  begin(text: string): (share: number) => Promise<boolean> {
    const job = {}
    this.job = job
    setText(byId('file-text'), text)
    this.bar.value = 0
    this.card.hidden = false
    return async (share) => {
      if (this.job !== job) return false
      this.bar.value = share
      // A hidden tab draws no frames.
      if (!document.hidden) await new Promise(requestAnimationFrame)
      await new Promise((resolve) => setTimeout(resolve))
      return this.job === job
    }
  }

  end(): void {
    this.job = undefined
    this.card.hidden = true
  }
}
