const LOG_EVERY_MS = 5000

/** On standard error: one line that is rewritten on a terminal, and a line every few seconds in a log. */
export class Progress {
  private readonly start = performance.now()
  private loggedAt = -Infinity

  /** Minutes and seconds. */
  get elapsed(): string {
    const seconds = Math.round((performance.now() - this.start) / 1000)
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`
  }

  show(step: string): void {
    const line = `${this.elapsed} ${step}`
    if (process.stderr.isTTY) {
      this.clear()
      process.stderr.write(line.slice(0, (process.stderr.columns || 80) - 1))
    } else if (performance.now() - this.loggedAt >= LOG_EVERY_MS) {
      this.loggedAt = performance.now()
      console.error(line)
    }
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K')
  }
}
