export type Column<T> = readonly [heading: string, cell: (row: T) => string]

export function figure(
  value: number,
  digits: number = Math.abs(value) < 100 && !Number.isInteger(value) ? 1 : 0,
): string {
  return value.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits })
}

/** Markdown, with all columns but the first set to the right. */
export function table<T>(layout: readonly Column<T>[], rows: readonly T[]): string {
  const columns = layout.map(([heading, cell], index) => {
    const cells = rows.map(cell)
    const width = Math.max(heading.length, ...cells.map(({ length }) => length))
    return index === 0
      ? [heading, '-'.repeat(width), ...cells].map((text) => text.padEnd(width))
      : [heading, `${'-'.repeat(width - 1)}:`, ...cells].map((text) => text.padStart(width))
  })
  return columns[0]!.map((_, line) => `| ${columns.map((column) => column[line]).join(' | ')} |`).join('\n')
}
