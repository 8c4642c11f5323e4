import { inferUsage } from '../expr/tools.js'
import { toOutline } from '../formats/index.js'
import { BAD_USAGE, type Command, CommandError, FAILED, parse, plural } from './command.js'
import { isTokenNode, NODES_HELP, openGame } from './game.js'
import { callbacksOf, leafName, nodesOf, quoteIfNeeded } from './leaves.js'
import { openTree } from './tree-file.js'

export const check: Command = {
  summary: 'validate tree files and print their outlines',
  help: `Usage: picket check FILE… [--nodes MODULE]

Validates .json, .mdsl and .js trees, and prints each one's node count and outline.
Faults read FILE:LINE:COLUMN: cause. A .js file is run, so check only scripts that you trust.
Without --nodes, the names of leaves and of the functions that expressions call are
listed and not judged, and a game's own decorators are unknown.
The director's nodes are always known, but not its pools.

${NODES_HELP}`,

  async run(args) {
    const { values, positionals } = parse(args, { nodes: { type: 'string' } })
    if (positionals.length === 0) throw new CommandError('name at least one file', BAD_USAGE)
    const game = await openGame(values.nodes)
    const faults: string[] = []
    for (const file of positionals) {
      try {
        const tree = openTree(file, game)
        const nodes = nodesOf(tree).nodes.filter((node) => !isTokenNode(node))
        const names = nodes.flatMap((node) => leafName(node) ?? callbacksOf(node))
        const leaves = [...new Set(names)].map(quoteIfNeeded)
        console.log(`${file}: ${plural(tree.size, 'node')}\n${toOutline(tree)}\nleaves: ${leaves.join(', ') || 'none'}`)
        const functions = [...inferUsage(tree).functions.keys()]
        if (functions.length > 0) console.log(`functions: ${functions.map(quoteIfNeeded).join(', ')}`)
      } catch (error) {
        if (!(error instanceof CommandError)) throw error
        faults.push(error.message)
      }
    }
    if (faults.length > 0) throw new CommandError(faults.join('\n'), FAILED)
  },
}
