import { isRecord } from '../../../core/data.js'
import type { Word } from '../../../formats/language.js'
import type { KeySpec } from '../../../state/key.js'
import { localsAt } from './choices.js'
import { type Item, type Path, paramsOf } from './item.js'
import type { TypeOf } from './placement.js'

/** A key, a parameter or a variable that code can name. */
export interface CodeName {
  readonly name: string
  readonly origin: 'key' | 'shared key' | 'binding' | 'parameter' | 'variable'
  /** A kind of key, as far as it is known. */
  readonly kind: string
  readonly axes?: readonly string[]
  readonly options?: readonly string[]
}

/** All that one piece of code can refer to. */
export interface CodeScope {
  /** An earlier one hides a later one of the same name. */
  readonly names: readonly CodeName[]
  readonly words: readonly Word[]
  /** Whether it is an action's code. */
  readonly hasStatements: boolean
}

const XY = ['x', 'y']
const PARAM_KINDS = new Map([
  ['vec2', 'vector'],
  ['choice', 'enum'],
  ['string', 'enum'],
  ['any', 'unknown'],
])

/** The names for the code of the node, or of the file's leaf, at `path`. */
export function codeNamesAt(file: Item, path: Path, typeOf: TypeOf, blackboard: Iterable<KeySpec>): CodeName[] {
  const params = Object.entries(paramsOf(file.children[path[0]!]!)).map(([name, given]) => paramName(name, given))
  const bindings = [...localsAt(file, path, typeOf)].map(
    ([name, kind]): CodeName => ({ name, origin: 'binding', kind, axes: kind === 'vector' ? XY : undefined }),
  )
  const keys = [...blackboard].flatMap(({ name, kind, axes, type, isLocal }): CodeName | [] =>
    isLocal ? [] : { name, origin: type?.shared ? 'shared key' : 'key', kind, axes, options: type?.options },
  )
  return [...params, ...bindings, ...keys]
}

function paramName(name: string, declaration: unknown): CodeName {
  const { type = 'any', kind: keyKind = 'unknown', options } = isRecord(declaration) ? declaration : {}
  const kind = String(type === 'key' ? keyKind : (PARAM_KINDS.get(String(type)) ?? type))
  return {
    name,
    origin: 'parameter',
    kind,
    axes: kind === 'vector' ? XY : undefined,
    options: Array.isArray(options) ? options.map(String) : undefined,
  }
}
