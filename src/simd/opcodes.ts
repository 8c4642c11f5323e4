// The WebAssembly instructions in use, by their numbers in the specification.

export const BLOCK = 0x02
export const LOOP = 0x03
export const IF = 0x04
export const ELSE = 0x05
export const END = 0x0b
export const BR = 0x0c
export const BR_IF = 0x0d
export const RETURN = 0x0f
export const CALL = 0x10
export const SELECT = 0x1b
export const LOCAL_GET = 0x20
export const GLOBAL_GET = 0x23
export const I32_LOAD = 0x28
export const F64_LOAD = 0x2b
export const I32_STORE = 0x36
export const I32_CONST = 0x41
export const I32_EQZ = 0x45
export const I32_LT = 0x48
export const I32_GE = 0x4e
export const I32_ADD = 0x6a
export const I32_SUB = 0x6b
export const I32_MUL = 0x6c
export const I32_AND = 0x71
export const I32_SHR = 0x76
export const I32_FROM_F64 = 0xaa

/** The rest follow this prefix. */
export const VECTOR = 0xfd
export const LOAD = 0
export const LOAD_16X4 = 4
export const LOAD_SPLAT_64 = 10
export const STORE = 11
export const CONST = 12
export const SHUFFLE = 13
export const SPLAT = 17
export const EXTRACT = 27
export const NOT = 77
export const AND = 78
export const AND_NOT = 79
export const OR = 80
export const XOR = 81
export const BITSELECT = 82
/** These two are for one byte, and are followed by those for 2, 4 and 8. */
export const LOAD_LANE = 84
export const STORE_LANE = 88
export const LOAD_32_ZERO = 92
export const DEMOTE = 94
export const PROMOTE = 95
export const NARROW_16 = 102
export const NARROW_32 = 134
export const WIDEN_8 = 137
export const BITMASK = 164
export const WIDEN_16 = 169
export const SHIFT_LEFT = 171
export const SHIFT_RIGHT = 172
export const SHIFT_RIGHT_UNSIGNED = 173
export const LESS_UNSIGNED = 58
/** Its result is defined if each byte of the mask is all ones or all zeros. */
export const RELAXED_SELECT = 265
export const F32_FROM_I32 = 250
export const F64_FROM_I32 = 254
export const F64_FROM_U32 = 255

/** One operation, for lanes of each type that has it. */
export type OpcodeByType = readonly [f32: number, f64: number, i32?: number]

export const EQUAL: OpcodeByType = [65, 71, 55]
export const LESS: OpcodeByType = [67, 73, 57]
export const AT_MOST: OpcodeByType = [69, 75, 61]
export const CEIL: OpcodeByType = [103, 116]
export const FLOOR: OpcodeByType = [104, 117]
export const TRUNCATE: OpcodeByType = [105, 122]
export const NEAREST: OpcodeByType = [106, 148]
export const ABS: OpcodeByType = [224, 236]
export const NEGATE: OpcodeByType = [225, 237]
export const SQRT: OpcodeByType = [227, 239]
export const ADD: OpcodeByType = [228, 240, 174]
export const SUBTRACT: OpcodeByType = [229, 241, 177]
export const MULTIPLY: OpcodeByType = [230, 242, 181]
export const DIVIDE: OpcodeByType = [231, 243]
export const MIN: OpcodeByType = [232, 244]
export const MAX: OpcodeByType = [233, 245]
