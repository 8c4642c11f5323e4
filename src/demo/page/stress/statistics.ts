export function sum(values: readonly number[]): number {
  return values.reduce((a, b) => a + b, 0)
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b)
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2
}

export function byRisingCount<T extends { readonly guards: number }>(steps: readonly T[]): T[] {
  return steps.toSorted((a, b) => a.guards - b.guards)
}
