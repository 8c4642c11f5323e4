import type { Tree } from 'picket-ai'
import { act, check } from 'picket-ai/expr'
import { loadTree } from 'picket-ai/formats'
import file from './guard.json' with { type: 'json' }

/** The same guard with no leaf in code. It rounds the player's position, so that all its arithmetic is single precision. */
export const guardFromFile: Tree = loadTree(file, { file: 'guard.json', nodes: [check, act] })

// The page follows this file with `liveTree`, so a change need not load the page again.
import.meta.hot?.accept('./guard.json', () => {})
