import type { ExprFunction } from '../expr/index.js'
import { languageNodes } from '../expr/tools.js'
import { type LoadTreeOptions, loadJson } from '../formats/index.js'

export const CODE_LEAVES: readonly string[] = ['check', 'act']

/** The nodes, and those of `check` and `act` that are in `names`. The loader prefers a game's own. */
export function withLanguage(
  nodes: LoadTreeOptions['nodes'],
  names: readonly string[],
  functions?: readonly ExprFunction[],
): LoadTreeOptions['nodes'] {
  return Object.fromEntries([...Object.values(nodes ?? {}), ...languageNodes(names, functions)].entries())
}

/** With no game to ask, `check` or `act` is the language's if the file ever gives it code, and at most a name besides. */
export function codeLeavesIn(bytes: Uint8Array): string[] {
  const found = new Set<unknown>()
  const visit = (data: unknown): void => {
    if (typeof data !== 'object' || data === null) return
    const { type, params } = data as { type?: unknown; params?: unknown }
    const { code, name: _, ...others } = Object(params)
    if ((typeof code === 'string' || Array.isArray(code)) && Object.keys(others).length === 0) found.add(type)
    Object.values(data).forEach(visit)
  }
  try {
    visit(loadJson(bytes))
  } catch {
    // It is MDSL, or has a fault that the loader will report.
  }
  return CODE_LEAVES.filter((name) => found.has(name))
}
