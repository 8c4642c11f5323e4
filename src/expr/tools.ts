// What the `picket` command needs of the language. The package does not export it.
export { isCodeLeaf, isFunctionDefinition, languageNodes } from './tools/loading.js'
export { mockFunction } from './tools/mock-function.js'
export type { Guess } from './tools/type-variable.js'
export { inferUsage, isConstantName, type Signature, type Usage } from './tools/usage.js'
export { type NodeValues, watchValues } from './tools/watch-values.js'
