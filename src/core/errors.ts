/** Bad input: a malformed tree, an unknown key, a damaged snapshot. The call that threw it changed nothing. */
export class PicketError extends Error {
  override name = 'PicketError'
}

/** A leaf threw, or returned something that it must not. `cause` is what it threw. */
export class LeafError extends PicketError {
  override name = 'LeafError'
  /** The path from the tree's root to the leaf. */
  readonly path: string
  readonly entity: number

  constructor(path: string, entity: number, cause: unknown) {
    super(`${path}, entity ${entity}: ${messageOf(cause)}`, { cause })
    this.path = path
    this.entity = entity
  }
}

/** The loader adds this to the nodes that it reads from a file. */
export interface FromFile {
  /** Makes an error that starts with the file, line and column. */
  errorAt?(path: string, cause: string): PicketError
}

/** Throws `PATH: cause` about a node that does not fit its blackboard or systems. */
export function refusePart(part: object, path: string, cause: string): never {
  throw (part as FromFile).errorAt?.(path, cause) ?? new PicketError(`${path}: ${cause}`)
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : describe(thrown)
}

/** Any value as a short phrase for a message. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value)
  if (typeof value === 'function') return 'a function'
  if (typeof value !== 'object' || value === null) return String(value)
  if (value instanceof Promise) return 'a promise'
  return Array.isArray(value) ? 'a list' : 'an object'
}

/** `unknown key "taget"; did you mean "target"?` */
export function unknownName(what: string, name: string, known: Iterable<string>): string {
  const nearest = nearestName(name, known)
  return `unknown ${what} ${describe(name)}${nearest ? `; did you mean ${describe(nearest)}?` : ''}`
}

const MAX_COMPARED_LENGTH = 64

function nearestName(name: string, known: Iterable<string>): string | undefined {
  if (typeof name !== 'string' || name.length > MAX_COMPARED_LENGTH) return undefined
  let nearest: string | undefined
  let limit = Math.max(2, Math.floor(name.length / 3)) + 1
  for (const candidate of known) {
    if (Math.abs(candidate.length - name.length) >= limit) continue
    const edits = editDistance(name.toLowerCase(), candidate.toLowerCase())
    if (edits < limit && edits < name.length) [nearest, limit] = [candidate, edits]
  }
  return nearest
}

function editDistance(a: string, b: string): number {
  let above = [...Array(b.length + 1).keys()]
  for (let i = 0; i < a.length; i++) {
    const line = [i + 1]
    for (let j = 0; j < b.length; j++) {
      line.push(Math.min(line[j]! + 1, above[j + 1]! + 1, above[j]! + (a[i] === b[j] ? 0 : 1)))
    }
    above = line
  }
  return above[b.length]!
}

/** Refuses a misspelt option, which would otherwise be ignored in silence. */
export function checkOptions(owner: string, options: unknown, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null) {
    throw new PicketError(`${owner}: expected an object of options, got ${describe(options)}`)
  }
  for (const name of Object.keys(options)) {
    if (known.includes(name)) continue
    const choices = nearestName(name, known) ? '' : `; the options are ${known.join(', ')}`
    throw new PicketError(`${owner}: ${unknownName('option', name, known)}${choices}`)
  }
}
