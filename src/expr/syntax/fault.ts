/** A mistake in an expression's text. It never leaves this entry point: it becomes an error with a line and column. */
export class CodeFault extends Error {
  /** Where it is in the text. If the thrower does not know, `at` fills it in. */
  offset: number | undefined
  /** The `ParsedCode` that it is in. That differs from the node's own when a parameter's expression is inlined. */
  parsed: object | undefined

  constructor(cause: string, offset?: number) {
    super(cause)
    this.offset = offset
  }
}

export function fail(cause: string, offset?: number): never {
  throw new CodeFault(cause, offset)
}

/** Gives a position to a fault that has none yet. */
export function at<T>(offset: number, work: () => T): T {
  try {
    return work()
  } catch (thrown) {
    if (thrown instanceof CodeFault) thrown.offset ??= offset
    throw thrown
  }
}
