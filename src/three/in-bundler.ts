// What bundlers import for `picket-ai/three`. Without three, Vite's first error quotes the import, comment and all.
// biome-ignore lint/correctness/noUnusedImports: it is there to fail
import { REVISION } from 'three' // picket-ai/three needs the package three: npm install three

export * from './index.js'
