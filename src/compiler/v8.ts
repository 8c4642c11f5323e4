// What is shaped for V8's optimiser. docs/architecture.md gives the reasons.

/** Rows in one call. V8 would optimise a single long loop while it runs, and keep that code, which folds no constants. */
export const BATCH = 128

/**
 * Loops that never repeat. The deeper a running loop is nested, the later V8 swaps optimised code into it, and a batch
 * ends before then. A function with such code is not optimised again after a deoptimisation.
 */
export const NESTING: string = 'for (;;) '.repeat(5)

/** Never run. It pads a function past the 460 bytes of bytecode that V8 will inline, and makes no machine code. */
export const PADDING: string = '~'.repeat(240)
/** Padding costs memory, and a tree with more functions than this is too large for the JIT to help anyway. */
export const MAX_PADDED = 2000
/** The leaves of a tree with at most this many calls can all be inlined into one function, and need no padding. */
export const MAX_UNPADDED = 6

/**
 * Children with more operations than this between them become functions of their own. Calls cost time, but V8 does
 * not optimise a function of more than about 2,000 operations at all.
 */
export const MAX_INLINE_OPS = 600

/** A world's first trees, up to this many, get code of their own at once, however few agents they have. */
export const FIRST_TREES = 8
/** With this many agents, a later tree gains more from code of its own than V8 spends on it. */
export const CROWD = 128
/** The pieces of shared code that a world keeps. Many more would each run too seldom to be optimised. */
export const MAX_SHAPES = 32

/** Sets fields that V8 will fold into optimised code. It drops that code when the prototype changes. */
export function setConstants<T extends object>(holder: T, fields: T): void {
  Object.setPrototypeOf(holder, Object.assign(Object.create({}), fields))
}
