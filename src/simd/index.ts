export { createSimd, type Simd, type SimdOptions } from './simd.js'
