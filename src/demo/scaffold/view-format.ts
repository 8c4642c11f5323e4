const COUNT = new Intl.NumberFormat('en')
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact' })

export function formatCount(count: number): string {
  return COUNT.format(count)
}

/** 2,000 is "2K". */
export function formatCompact(count: number): string {
  return COMPACT.format(count)
}

export function countGuards(guards: number): string {
  return `${formatCount(guards)} ${guards === 1 ? 'guard' : 'guards'}`
}

export function capitalise(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1)
}
