// Operands have the result's type, unless a comment says otherwise. These are separate constants so that a bundler
// leaves only their numbers.
export const Add = 0
export const Subtract = 1
export const Multiply = 2
export const Divide = 3
export const Remainder = 4
export const Min = 5
export const Max = 6
export const Negate = 7
export const Abs = 8
export const Sqrt = 9
export const Floor = 10
export const Ceil = 11
export const Truncate = 12
/** The comparisons take two of any one type. */
export const Less = 13
export const AtMost = 14
export const Equal = 15
export const And = 16
export const Or = 17
export const Not = 18
/** The second operand if the first, a `bool`, is true, or else the third. */
export const Select = 19
/** Its operand may be the other type of float. */
export const Copy = 20
// The rest depend on the world.
export const Dt = 21
export const Time = 22
export const Entity = 23
/** The top 24 bits of a draw from the agent's stream. */
export const Random = 24
/** Reads `slot`, which is in `temps`. */
export const Temp = 25
/** The agent's element of `column`. */
export const Load = 26
/** The element at an `i32`, or NaN if there is none. */
export const LoadOf = 27
/** Has no result, and writes nothing if its operand is NaN. Only a plain array takes a `bool`. */
export const Store = 28
/** From a handle to an `i32`, and back. */
export const ToEntity = 29
export const ToHandle = 30
/** Its `i32` if that entity has a tree, or else -1. */
export const AsAgent = 31
