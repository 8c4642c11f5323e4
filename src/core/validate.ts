// The one validator. A rule describes plain data; `validate` lists a value's faults, and `checked` throws the first.
import { isRecord, mapValues, own } from './data.js'
import { describe, PicketError, unknownName } from './errors.js'

/** What a value must be. Every `Param` is one. */
export interface Rule<T = unknown> {
  /** Completes "must be …". */
  readonly expects: string
  accepts(value: unknown): boolean
  readonly optional?: boolean
  /** The validator does not fill it in. */
  readonly default?: T
  /** What `validate` calls the value, in place of its field's name. */
  readonly noun?: string
  /** Checks the parts of an accepted value, and gives its copy. */
  read?(value: unknown, context: Context): T | undefined
}

/** The field names and indices that lead to a part of a value. */
type Path = readonly (string | number)[]
/** `isName` says that the fault is in a field's name, not in its value. */
type Report = (cause: string, path: Path, isName?: boolean) => void

/** The part being validated. With a `root`, messages name a value by its whole path from that. */
interface Context {
  readonly path: Path
  readonly report: Report
  readonly root?: string
}

/** Reports every fault, and then gives undefined. A cause names only the field: `"radius" is missing`. */
export function validate<T>(rule: Rule<T>, value: unknown, report: Report): T | undefined {
  return check(rule, value, { path: [], report })
}

/** Gives a checked copy, or refuses the first fault. A cause has the whole path: `NAME.tests[0].radius is missing`. */
export function checked<T>(rule: Rule<T>, value: unknown, name = '', refuse?: (cause: string) => never): T {
  const report = (cause: string): never => {
    throw refuse?.(cause) ?? new PicketError(cause)
  }
  return check(rule, value, { path: [], report, root: name }) as T
}

function check<T>(rule: Rule<T>, value: unknown, { path, report, root }: Context, step?: Path[0]): T | undefined {
  let isValid = true
  const note: Report = (...fault) => {
    isValid = false
    report(...fault)
  }
  const context = { path: step === undefined ? path : [...path, step], report: note, root }
  if (rule.accepts(value)) value = rule.read ? rule.read(value, context) : value
  else if (value !== undefined) note(mustBe(subjectOf(context, rule.noun), rule.expects, value), context.path)
  else if (!rule.optional) note(`${subjectOf(context)} is missing`, path)
  return isValid ? (value as T) : undefined
}

function subjectOf({ path, root }: Context, noun?: string): string {
  return root === undefined ? (noun ?? describe(path.at(-1))) : pathText(root, path)
}

export function pathText(root: string, path: Path): string {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('')
  return root ? root + steps : steps.replace(/^\./, '')
}

export function mustBe(subject: string, expects: string, value: unknown): string {
  return `${subject} must be ${expects}, got ${describe(value)}`
}

export const BOOLEAN: Rule<boolean> = { expects: 'true or false', accepts: (value) => typeof value === 'boolean' }
export const STRING: Rule<string> = { expects: 'a string', accepts: (value) => typeof value === 'string' }
export const NAME: Rule<string> = { expects: 'a name', accepts: (value) => typeof value === 'string' && value !== '' }
export const OBJECT: Rule<never> = { expects: 'an object', accepts: isRecord }
export const LIST: Rule<never> = { expects: 'a list', accepts: (value) => Array.isArray(value) }
/** Accepts even a missing value. */
export const ANYTHING: Rule = { expects: 'anything', accepts: () => true }

export interface Range {
  readonly min?: number
  readonly max?: number
  readonly integer?: boolean
}

/** Takes separate bounds because ticks call it, and reading `Range` objects of many shapes is slow. */
export function isInRange(value: unknown, min?: number, max?: number, integer?: boolean): boolean {
  const isNumber = integer ? Number.isInteger(value) : Number.isFinite(value)
  return isNumber && (value as number) >= (min ?? -Infinity) && (value as number) <= (max ?? Infinity)
}

export function number({ min, max, integer }: Range = {}): Rule<number> {
  let expects = integer ? 'a whole number' : 'a number'
  if (min !== undefined) expects += `, at least ${min}`
  if (max !== undefined) expects += `, at most ${max}`
  return { expects, accepts: (value) => isInRange(value, min, max, integer) }
}

export function oneOf<const T>(options: readonly T[]): Rule<T> {
  return { expects: `one of ${options.map(describe).join(', ')}`, accepts: (value) => options.includes(value as T) }
}

/** A value that may be left out. */
export function optional<R extends Rule>(rule: R): R {
  return { ...rule, optional: true }
}

export function listOf<T>(item: Rule<T> | ((index: number) => Rule<T>)): Rule<T[]> {
  const ruleAt = typeof item === 'function' ? item : () => item
  return { ...LIST, read: (list: T[], context) => Array.from(list, (value, i) => check(ruleAt(i), value, context, i)!) }
}

/** An object with any names, each of which gives the rule for its value. */
export function mapOf<T>(ruleFor: (name: string) => Rule<T>): Rule<Record<string, T>> {
  return {
    ...OBJECT,
    read: (map: Data, context) => mapValues(map, (value, id) => check(ruleFor(id), value, context, id)!),
  }
}

type Data = Record<string, unknown>
type Fields<T> = { readonly [K in keyof T]: Rule<T[K]> }

/** An object with these fields, copied in the order given. Other fields are dropped, or refused. */
export function record<T extends object>(fields: Fields<T>, others: 'drop' | 'refuse' = 'drop'): Rule<T> {
  const read = (given: Data, context: Context): T => {
    const entries = Object.keys({ ...given, ...fields }).map((name) => {
      const rule = own<Rule>(fields, name)
      if (!rule && others === 'refuse' && given[name] !== undefined)
        context.report(unknownName('field', name, Object.keys(fields)), [...context.path, name], true)
      return [name, rule && check(rule, given[name], context, name)]
    })
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined))
  }
  return { ...OBJECT, read }
}

/** Once a value has passed `first`, it is checked by the rule that `next` picks. One mistake thus gives one fault. */
export function choose<T, U>(first: Rule<T>, next: (passed: T) => Rule<U>): Rule<U> {
  const read = (given: unknown, context: Context): U | undefined => {
    const passed = check(first, given, context)
    return passed === undefined ? undefined : check(next(passed), given, context)
  }
  return { ...first, default: undefined, read }
}

/** Adds a check of a value that has passed `rule`. `faultOf` gives the cause, or nothing. */
export function refine<T>(rule: Rule<T>, faultOf: (passed: T, subject: string) => string | false | undefined): Rule<T> {
  const read = (given: unknown, context: Context): T | undefined => {
    const passed = check(rule, given, context)
    const cause = passed !== undefined && faultOf(passed, subjectOf(context))
    if (cause) context.report(cause, context.path)
    return passed
  }
  return { ...rule, read }
}

/** The `version` field of a stored format. `subject` names the file in the message about a later version. */
export function version(subject: string, newest: number): Rule<number> {
  const accepts = (given: unknown): boolean => typeof given === 'number' && given >= newest
  const tail = `and this Picket reads up to ${newest}; upgrade Picket`
  return refine({ expects: `${newest}`, accepts }, (n: number) => n > newest && `${subject} has version ${n}, ${tail}`)
}
