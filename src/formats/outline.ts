import { type AnyNode, expandedChildren, type Tree } from '../core/node.js'
import { labelOf, show } from '../core/place.js'
import { assertTree } from '../core/tree.js'
import { oneLine } from './source.js'

/** For each role in a state tree, the parameters that its label shows already. */
const IN_LABEL: Readonly<Record<string, readonly string[]>> = {
  state: ['name'],
  transition: ['on', 'event', 'to'],
  consideration: ['value'],
}

/** A node's label, with the settings that its own label leaves out. */
function caption(node: AnyNode): string {
  const { type, params } = node
  const showsSettings = !type.label || (type.children.length === 0 && !type.body) || type.name.startsWith('mdsl.')
  const inLabel = IN_LABEL[type.role ?? ''] ?? []
  const settings = Object.entries(showsSettings ? {} : params)
    .filter(([name]) => !inLabel.includes(name))
    .map(
      ([name, given]) => ` ${name}=${show(type.locals && name === 'bindings' ? Object.keys(given as object) : given)}`,
    )
  return oneLine(labelOf(node) + settings.join(''))
}

/** A caption with all of a leaf's code, which its label cuts short or leaves out. */
function fullCaption(node: AnyNode): string {
  const { type, params } = node
  const code = type.language ? params.code : (type.code?.check ?? type.code?.act)
  if (code === undefined) return caption(node)
  const lines = [code]
    .flat()
    .join('\n')
    .split(/\r\n?|\n/)
  return [type.language ? String(params.name ?? type.name) : caption(node), ...lines].map(oneLine).join('\n')
}

/** The tree as indented text, a line a node, with subtrees expanded. `tree.size` counts the lines. */
export function toOutline(tree: Tree<never>): string {
  assertTree(tree)
  const lines: string[] = []
  const visit = (node: AnyNode, lead: string, indent: string): void => {
    lines.push(lead + caption(node))
    expandedChildren(node).forEach((child, index, all) => {
      const isLast = index === all.length - 1
      visit(child, indent + (isLast ? '└─ ' : '├─ '), indent + (isLast ? '   ' : '│  '))
    })
  }
  visit(tree.root, '', '')
  return lines.join('\n')
}

/** The tree as a Mermaid flowchart. */
export function toMermaid(tree: Tree<never>): string {
  assertTree(tree)
  const lines = ['flowchart TD']
  let count = 0
  const visit = (node: AnyNode, parent?: string): void => {
    const id = `n${count++}`
    // Anything that Mermaid or HTML could take for syntax goes as a character code.
    const text = fullCaption(node).replace(/[^\p{L}\p{M}\p{N} .,()_-]/gu, (mark) =>
      mark === '\n' ? '<br>' : `#${mark.codePointAt(0)};`,
    )
    const shape =
      expandedChildren(node).length > 0
        ? `["${text}"]`
        : node.type.kind === 'condition'
          ? `(["${text}"])`
          : `("${text}")`
    lines.push(`  ${parent ? `${parent} --> ` : ''}${id}${shape}`)
    for (const child of expandedChildren(node)) visit(child, id)
  }
  visit(tree.root)
  return lines.join('\n')
}
