import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { commitToken, releaseToken, withToken } from '../director/index.js'
import type { ExprFunction } from '../expr/index.js'
import { isFunctionDefinition } from '../expr/tools.js'
import type { LoadTreeOptions } from '../formats/index.js'
import type { TreeNode } from '../index.js'
import { CommandError, FAILED } from './command.js'

export const NODES_HELP = `  --nodes MODULE  a JavaScript module that exports the game's nodes and its functions
                  for expressions, and perhaps "functions", "agent", "subtrees" and "globals"`

/** Files may use these without `--nodes`, unless the game has its own of the same name. */
const TOKEN_NODES = [withToken, commitToken, releaseToken]

export const isTokenNode = (node: TreeNode<never>): boolean => TOKEN_NODES.some(({ type }) => type === node.type)

/** What a game supplies to its tree files. */
export interface Game extends LoadTreeOptions {
  readonly globals?: Readonly<Record<string, unknown>>
  /** What it exports from `defineFunction`. Absent with no module, when any function's name is accepted. */
  readonly exprFunctions?: readonly ExprFunction[]
}

/** With no module, any leaf name is accepted. */
const NO_GAME: Game = { allowUnknownLeaves: true, nodes: TOKEN_NODES }

export async function openGame(module: string | undefined): Promise<Game> {
  if (module === undefined) return NO_GAME
  try {
    const exported = await import(pathToFileURL(resolve(module)).href)
    const { agent, subtrees, globals } = exported
    const lists = [exported.default, exported.nodes].filter((list) => typeof list === 'object' && list !== null)
    const own = [exported, ...lists].flatMap((list) => Object.values(list)) as (Partial<TreeNode> | null)[]
    const listed = Object.values(exported.functions ?? {})
    const exprFunctions = [...own, ...listed].filter(isFunctionDefinition)
    // "functions" is for mistreevous trees, but is also the natural name for a list of those for expressions.
    const isList = Array.isArray(exported.functions) && listed.length > 0 && listed.every(isFunctionDefinition)
    const functions = isList ? undefined : exported.functions
    const taken = [...own.map((node) => node?.type?.name), ...Object.keys(functions ?? {})]
    const tokenNodes = TOKEN_NODES.filter(({ type }) => !taken.includes(type.name))
    const nodes = Object.fromEntries([...own.filter((node) => !node?.type?.language), ...tokenNodes].entries())
    return { nodes, functions, agent, subtrees, globals, exprFunctions }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    const hint = code === 'ERR_UNKNOWN_FILE_EXTENSION' ? '; compile it to JavaScript, or run picket through tsx' : ''
    throw new CommandError(`${module}: ${message}${hint}`, FAILED)
  }
}
