import type { AnyNode } from 'acorn'
import { isRecord } from '../core/data.js'
import { parseScript } from '../formats/script/syntax.js'

const NAME = '__picketName'
/** Avoids the name `Object`, which a script may shadow. */
const HELPER = `const ${NAME} = (fn, value) => ({}).constructor.defineProperty(fn, 'name', { value });`

const isNode = (value: unknown): value is AnyNode => isRecord(value) && typeof value.type === 'string'

/**
 * The script, with its functions' names set from strings, which a minifier leaves alone. Leaves are named after those
 * functions, and snapshots depend on the names. No line is added.
 */
export function withFixedNames(script: string): string {
  const insertions: [offset: number, text: string][] = []
  const visit = (node: AnyNode, parent?: AnyNode): void => {
    const name = nameOfExpression(node, parent)
    if (name) insertions.push([node.start, `(${NAME}(`])
    for (const field of Object.values(node)) {
      const children = [field].flat().filter(isNode)
      for (const child of children) {
        // A declaration is hoisted, so its name is set at the top of its block.
        if (child.type === 'FunctionDeclaration' && child.id)
          insertions.push([children[0]!.start, `${NAME}(${child.id.name}, "${child.id.name}");`])
        visit(child, node)
      }
    }
    if (name) insertions.push([node.end, `, "${name}"))`])
  }
  visit(parseScript(script))

  let [text, copied] = [HELPER, 0]
  for (const [offset, added] of insertions.sort(([a], [b]) => a - b)) {
    text += script.slice(copied, offset) + added
    copied = offset
  }
  return text + script.slice(copied)
}

/** A function expression's own name, or that of the variable which it is given to. Minifiers keep a method's. */
function nameOfExpression(node: AnyNode, parent: AnyNode | undefined): string | undefined {
  if (node.type !== 'FunctionExpression' && node.type !== 'ArrowFunctionExpression') return undefined
  if (node.id) return node.id.name
  const isAssigned = parent?.type === 'AssignmentExpression' || parent?.type === 'AssignmentPattern'
  const target = isAssigned ? parent.left : parent?.type === 'VariableDeclarator' ? parent.id : undefined
  return target?.type === 'Identifier' ? target.name : undefined
}
