import { own } from '../core/data.js'
import type { AnyNode } from '../core/node.js'
import type { Language } from '../formats/language.js'
import type { Located } from '../formats/located.js'
import { checkInFile } from './file-check.js'
import { readLeaves } from './file-leaves.js'
import type { GameFunction } from './functions.js'
import { ParamExpression } from './parameter.js'
import { isCode, ParsedCode } from './parsed-code.js'
import { vocabularyOf } from './vocabulary.js'

const parsedByNode = new WeakMap<AnyNode, ParsedCode>()

/** The code of a `check` or an `act`, parsed once. Undefined if what it was given is not text. */
export function parsedCodeOf(node: AnyNode, origin?: Located): ParsedCode | undefined {
  const { code } = node.params
  if (!parsedByNode.has(node) && isCode(code))
    parsedByNode.set(node, new ParsedCode(code, node.type.kind === 'action', origin))
  return parsedByNode.get(node)
}

/** A tool that knows all the game's functions gives them, and any other is then a fault of the file. */
export function createLanguage(functions?: ReadonlyMap<string, GameFunction>): Language {
  return {
    vocabulary: vocabularyOf,

    leaves({ leaves, main, subtrees }, isTaken, faults) {
      // Any of the file's trees may use a leaf, so it may use the keys of any.
      const keys =
        main.keys && Object.fromEntries([...subtrees.values(), main].flatMap((tree) => Object.entries(tree.keys ?? {})))
      return readLeaves(leaves!, isTaken, { keys, faults, functions })
    },

    arguments(type, given, context) {
      const entries = [...given].map(([name, { value, fields }]) => {
        const code = fields?.size === 1 ? fields.get('expr') : undefined
        const spec = own(type.params, name)
        // To a parameter that takes any data, `{ "expr": … }` is data.
        if (typeof code?.value !== 'string' || !spec || spec.accepts(value)) return [name, value]
        const expression = new ParamExpression(code.value, code)
        if (!expression.faultAs(name, spec))
          checkInFile(expression.parsed, 'number', type.name, { ...context, functions })
        return [name, expression]
      })
      return Object.fromEntries(entries)
    },

    locate(node, given, context) {
      const parsed = node.type.language && parsedCodeOf(node, given.get('code'))
      if (parsed) checkInFile(parsed, 'leaf', node.type.name, { ...context, functions })
    },
  }
}

export const LANGUAGE: Language = /* @__PURE__ */ createLanguage()
