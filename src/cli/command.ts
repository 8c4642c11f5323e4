import { type ParseArgsConfig, parseArgs } from 'node:util'

export interface Command {
  readonly summary: string
  readonly help: string
  run(args: string[]): void | Promise<void>
}

/** A mistake of the user's. It is shown without a stack trace. */
export class CommandError extends Error {
  readonly exitCode: number

  constructor(message: string, exitCode: number) {
    super(message)
    this.exitCode = exitCode
  }
}

export const FAILED = 1
export const BAD_USAGE = 2

/** Runs `work`, and turns what it throws into a message and an exit code. */
export function withExitCode<T>(exitCode: number, prefix: string, work: () => T): T {
  try {
    return work()
  } catch (error) {
    throw new CommandError(`${prefix}${(error as Error).message}`, exitCode)
  }
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`
}

type Options = NonNullable<ParseArgsConfig['options']>

export function parse<const O extends Options>(
  args: string[],
  options: O,
): ReturnType<typeof parseArgs<{ args: string[]; options: O; allowPositionals: true }>> {
  try {
    return parseArgs({ args, options, allowPositionals: true })
  } catch (error) {
    // Node goes on to explain "--", which is never what went wrong here.
    throw new CommandError((error as Error).message.split(/\.\s/)[0]!, BAD_USAGE)
  }
}
