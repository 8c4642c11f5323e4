import { treeSchema } from '../formats/index.js'
import { BAD_USAGE, type Command, CommandError, FAILED, parse, withExitCode } from './command.js'
import { NODES_HELP, openGame } from './game.js'
import { CODE_LEAVES, withLanguage } from './language.js'

export const schema: Command = {
  summary: 'print a JSON Schema for tree files',
  help: `Usage: picket schema [--nodes MODULE]

Prints a JSON Schema with which an editor completes and checks tree files.

${NODES_HELP}`,

  async run(args) {
    const { values, positionals } = parse(args, { nodes: { type: 'string' } })
    if (positionals.length > 0) throw new CommandError(`unexpected argument "${positionals[0]}"`, BAD_USAGE)
    const { nodes } = await openGame(values.nodes)
    const json = withExitCode(FAILED, `${values.nodes}: `, () =>
      treeSchema({ nodes: withLanguage(nodes, CODE_LEAVES) }),
    )
    console.log(JSON.stringify(json, null, 2))
  },
}
