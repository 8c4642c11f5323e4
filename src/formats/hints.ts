// Advice for the commonest mistakes in tree files.
import { own } from '../core/data.js'
import { describe, unknownName } from '../core/errors.js'
import type { NodeType } from '../core/node.js'
import type { AstNode } from './ast.js'

/** Only the names, because importing the nodes would put every system in the bundle of a game that loads files. */
const SYSTEM_NODES: Readonly<Record<string, readonly string[]>> = {
  navigation: [
    'face',
    'findNearest',
    'findRandomPoint',
    'flee',
    'flock',
    'follow',
    'isAtLocation',
    'isOnLink',
    'keepDistance',
    'moveTo',
    'pathExists',
    'patrol',
    'wander',
  ],
  perception: ['forgetTarget'],
  expr: ['act', 'check'],
  eqs: ['runQuery'],
  director: ['commitToken', 'releaseToken', 'withToken'],
}

export const NEEDS_LANGUAGE = 'for expressions, import picket-ai/expr and pass it in "nodes"'

export function unknownNode(name: string, known: readonly string[]): string {
  const entry = Object.keys(SYSTEM_NODES).find((system) => SYSTEM_NODES[system]!.includes(name))
  if (entry === undefined) return orAdvice(unknownName('node', name, known), `if it is the game's, pass it in "nodes"`)
  return `unknown node "${name}"; import it from picket-ai/${entry} and pass it in "nodes"`
}

export function unknownSubtree(name: string, known: readonly string[]): string {
  return orAdvice(unknownName('subtree', name, known), 'define it in this file or pass it in "subtrees"')
}

/** A likely misspelling needs no other advice. */
function orAdvice(cause: string, advice: string): string {
  return cause.endsWith('?') ? cause : `${cause}; ${advice}`
}

/** For a parameter that was refused: how to read a key, if it was given text that could be a key's name. */
export function keyHint({ params, isCall }: AstNode, type: NodeType, param = '', language?: object): string {
  const [spec, name] = [own(type.params, param), params.get(param)?.value]
  if (params.get(param)?.fields?.has('expr') && !language) return `; ${NEEDS_LANGUAGE}`
  if (!spec || spec.keyKinds.length === 0 || spec.namesKey || spec.schema.enum) return ''
  if (typeof name !== 'string' || !/^[\p{L}_$][\p{L}\p{N}_$]{0,59}$/u.test(name)) return ''
  return `; to read a key, write ${isCall ? `$${name}, or in JSON {"$": "${name}"}` : `{"key": "${name}"}`}`
}

/** The parameter that a fault from `attach` is about: the one that it names, or else the one whose value it quotes. */
export function paramAtFault(cause: string, params: Readonly<Record<string, unknown>>): string | undefined {
  const isQuoted = (text: unknown): boolean => typeof text === 'string' && cause.includes(describe(text))
  const names = Object.keys(params)
  return (
    names.find((name) => cause.startsWith(describe(name))) ??
    names.find((name) => isQuoted(name) || isQuoted(Object(params[name]).key ?? params[name]))
  )
}
