export type { Expression } from '../core/params.js'
export { addFunctions, defineFunction, type ExprFunction } from './functions.js'
export { act, type CodeLeaf, check } from './nodes.js'
export { expr } from './parameter.js'
