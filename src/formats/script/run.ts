import { isRecord, mapValues } from '../../core/data.js'
import { checkOptions, describe, messageOf, PicketError } from '../../core/errors.js'
import type { Agent } from '../../core/keys.js'
import type { Tree } from '../../core/node.js'
import { Status } from '../../core/status.js'
import { checkFileName, FileError, nameOfFile } from '../source.js'
import { TreeCursor, UnfinishedNode } from './cursor.js'

/** What a game supplies to a script. */
export interface ScriptOptions {
  /** For messages, and for the tree's name. */
  readonly file?: string
  /** What the host adds to the script's globals. One named `print` replaces the default, `console.log`. */
  readonly globals?: Readonly<Record<string, unknown>>
}

/** `BT`: the cursor's methods, under the names that scripts use. */
interface ScriptCursor<B> {
  AddSelector(): number
  AddSequence(): number
  AddInvert(): number
  AddLoop(times: number): number
  AddMaxNTries(times: number): number
  AddAction(tick: Parameters<TreeCursor<B>['addAction']>[0]): number
  AddCondition(check: Parameters<TreeCursor<B>['addCondition']>[0]): number
  SetAtId(id: number): void
  SetAtAbsolutely(...path: number[]): void
  SetAtRelatively(...path: number[]): void
}

interface BuiltIns<B> {
  readonly BT: ScriptCursor<B>
  readonly BehaviorState: Readonly<Record<'success' | 'failure' | 'running', Status>>
  readonly StateSuccess: Status
  readonly StateFailure: Status
  readonly StateRunning: Status
  readonly print: (...parts: unknown[]) => void
}

/**
 * A script as a function of its globals, which is the form that a strict Content-Security-Policy allows.
 * `B` is what its leaves need of the blackboard.
 */
export type ScriptFunction<B = Agent> = (globals: BuiltIns<B> & Readonly<Record<string, unknown>>) => void

const STATUSES = {
  BehaviorState: Object.freeze({ success: Status.Success, failure: Status.Failure, running: Status.Running }),
  StateSuccess: Status.Success,
  StateFailure: Status.Failure,
  StateRunning: Status.Running,
}

export const SCRIPT_GLOBALS: readonly string[] = ['BT', 'print', ...Object.keys(STATUSES)]

/** How to find the script's own lines in a stack trace. */
export interface StackFilter {
  readonly marker: string
  /** Lines that were put before the script's first. */
  readonly linesBefore: number
}

/** Runs a script that is a function already, and returns the tree that it built. Scripts are trusted code. */
export function runScript<B = Agent>(script: ScriptFunction<B>, options: ScriptOptions = {}): Tree<B> {
  const checked = checkedScriptOptions('runScript', options)
  if (typeof script !== 'function') throw new PicketError(`runScript takes a function, got ${describe(script)}`)
  return runWithCursor(script, checked, { marker: nameOfFile(checked.file), linesBefore: 0 })
}

export function checkedScriptOptions(caller: string, options: ScriptOptions): Required<ScriptOptions> {
  checkOptions(caller, options, ['file', 'globals'])
  const { file = 'script', globals = {} } = options
  checkFileName(file)
  if (!isRecord(globals)) throw new PicketError(`globals must be an object of values by name, got ${describe(globals)}`)
  return { file, globals }
}

export function runWithCursor<B>(
  script: ScriptFunction<B>,
  options: Required<ScriptOptions>,
  filter: StackFilter,
): Tree<B> {
  const { file, globals } = options
  const cursor = new TreeCursor<B>()
  // Leaves are named by their keys in `globals`, because a minifier renames the functions themselves.
  const globalNames = new Map(Object.entries(globals).map(([name, given]) => [given, name]))
  const calls: ScriptCursor<B> = {
    AddSelector: () => cursor.addSelector(),
    AddSequence: () => cursor.addSequence(),
    AddInvert: () => cursor.addInvert(),
    AddLoop: (times) => cursor.addLoop(times),
    AddMaxNTries: (times) => cursor.addMaxNTries(times),
    AddAction: (tick) => cursor.addAction(tick, globalNames.get(tick)),
    AddCondition: (check) => cursor.addCondition(check, globalNames.get(check)),
    SetAtId: (id) => cursor.setAtId(id),
    SetAtAbsolutely: (...path) => cursor.setAtAbsolutely(...path),
    SetAtRelatively: (...path) => cursor.setAtRelatively(...path),
  }
  /** By node id, an error whose stack says where the node was added. */
  const origins: Error[] = []
  let isBuilt = false
  const recordingOrigin = (call: (...args: never[]) => unknown, name: string): unknown => {
    return (...args: never[]) => {
      if (isBuilt) throw new Error(`BT.${name} can only be called while the script loads`)
      const id = call(...args)
      if (typeof id === 'number') origins[id] = new Error()
      return id
    }
  }
  try {
    const BT = mapValues({ ...calls }, recordingOrigin) as unknown as ScriptCursor<B>
    script({ print: (...parts) => console.log(...parts), ...globals, ...STATUSES, BT })
    return cursor.build(nameOfFile(file))
  } catch (thrown) {
    // For a file that it could not read, the Vite plugin emits a script that throws `{ faults }`.
    if (isRecord(thrown) && Array.isArray(thrown.faults)) throw new FileError(thrown.faults)
    const origin = thrown instanceof UnfinishedNode ? origins[thrown.id] : thrown
    const error = new FileError([{ file, ...positionIn(origin, filter), cause: messageOf(thrown) }])
    throw Object.assign(error, { cause: thrown })
  } finally {
    isBuilt = true
  }
}

/** The innermost frame of the script, or its start if the stack has none. */
function positionIn(thrown: unknown, { marker, linesBefore }: StackFilter): { line: number; column: number } {
  const frames = thrown instanceof Error ? (thrown.stack ?? '').split('\n') : []
  for (const frame of frames) {
    const [, location = '', line, column] = /([^\s/\\(]+):(\d+):(\d+)\)?$/.exec(frame.slice(-300)) ?? []
    if (location === marker || location.startsWith(`${marker}.`))
      return { line: Math.max(1, Number(line) - linesBefore), column: Number(column) }
  }
  return { line: 1, column: 1 }
}
