#!/usr/bin/env node
import { check } from './check.js'
import { BAD_USAGE, type Command, CommandError } from './command.js'
import { convert } from './convert.js'
import { demo } from './demo.js'
import { schema } from './schema.js'
import { sim } from './sim.js'
import { trace } from './trace.js'

const COMMANDS = new Map<string, Command>(Object.entries({ demo, sim, check, trace, convert, schema }))

const HELP = `Usage: picket COMMAND [options]

${[...COMMANDS].map(([name, { summary }]) => `  ${name.padEnd(8)} ${summary}`).join('\n')}

Each command has --help.`

const isHelp = (arg: string): boolean => arg === '--help' || arg === '-h'

// A reader such as `head` may stop before the output does.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error
  process.exit()
})

const [name = '', ...args] = process.argv.slice(2)
const command = COMMANDS.get(name)

if (isHelp(name)) console.log(HELP)
else if (!command) {
  console.error(name === '' ? HELP : `picket: unknown command "${name}"\n\n${HELP}`)
  process.exitCode = BAD_USAGE
} else if (args.some(isHelp)) console.log(command.help)
else {
  try {
    await command.run(args)
  } catch (error) {
    if (!(error instanceof CommandError)) throw error
    console.error(
      error.exitCode === BAD_USAGE ? `picket ${name}: ${error.message}\nSee picket ${name} --help.` : error.message,
    )
    process.exitCode = error.exitCode
  }
}
