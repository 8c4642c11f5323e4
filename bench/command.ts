interface Command<Options> {
  readonly name: string
  readonly help: string
  /** Throws on bad usage. */
  parse(args: string[]): Options | 'help'
  run(options: Options): Promise<void> | void
}

/** Exits 2 on bad usage and 1 on any other failure, without a stack trace. */
export async function runCommand<Options>({ name, help, parse, run }: Command<Options>): Promise<void> {
  let options: Options | 'help' | undefined
  try {
    options = parse(process.argv.slice(2))
    if (options === 'help') console.log(help)
    else await run(options)
  } catch (error) {
    console.error(`${name}: ${(error as Error).message}${options ? '' : `\nSee npm run ${name} -- --help`}`)
    process.exit(options ? 1 : 2)
  }
}

export function wholeNumber(option: string, text: string, least: number, most: number): number {
  const value = /^\d+$/.test(text) ? Number(text) : Number.NaN
  if (value >= least && value <= most) return value
  throw new Error(`${option} takes a whole number from ${least} to ${most}, got "${text}"`)
}

export function namesOf(things: readonly { name: string }[]): string {
  return [...new Set(things.map(({ name }) => name))].join(', ')
}
