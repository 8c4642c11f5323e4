import { toMermaid, writeTree } from '../formats/index.js'
import { BAD_USAGE, type Command, CommandError, parse } from './command.js'
import { NODES_HELP, openGame } from './game.js'
import { refuseNameClash } from './leaves.js'
import { openTree } from './tree-file.js'

export const convert: Command = {
  summary: 'print a tree in another form',
  help: `Usage: picket convert FILE --to json|mermaid [--nodes MODULE]

Prints a .json, .mdsl or .js tree as Picket's JSON or as a Mermaid flowchart.
A .js file is run, and its leaves are written as names only.

${NODES_HELP}`,

  async run(args) {
    const { values, positionals } = parse(args, { to: { type: 'string' }, nodes: { type: 'string' } })
    const [file] = positionals
    if (file === undefined || positionals.length > 1) throw new CommandError('name one file', BAD_USAGE)
    if (values.to !== 'json' && values.to !== 'mermaid')
      throw new CommandError('give --to json or --to mermaid', BAD_USAGE)
    const tree = openTree(file, await openGame(values.nodes))
    if (values.to === 'json') refuseNameClash(file, tree)
    process.stdout.write(values.to === 'json' ? writeTree(tree) : `${toMermaid(tree)}\n`)
  },
}
