import { isRecord } from '../../core/data.js'

const KINDS = ['number', 'boolean', 'enum', 'vector', 'entity', 'status'] as const
type Kind = (typeof KINDS)[number]

/** What is known of a type. */
export interface Guess {
  kind?: Kind
  /** For a vector: the axes that were named. It may have more. */
  axes?: string[]
  /** For a vector: how many axes it has. */
  size?: number
}

/** A type that is being inferred. Those that must be equal are merged, and then share one guess. */
export class TypeVariable {
  private own: Guess
  private mergedInto: TypeVariable | undefined

  constructor(guess: Guess = {}) {
    this.own = { ...guess }
  }

  /** From the name of a key's kind, or of the type of a function's parameter. */
  static named(name: string | undefined): TypeVariable {
    if (name === 'vec2' || name === 'vec3') return new TypeVariable({ kind: 'vector', size: Number(name[3]) })
    const kind = name === 'point' ? 'vector' : name === 'string' || name === 'name' ? 'enum' : name
    return new TypeVariable(KINDS.includes(kind as Kind) ? { kind: kind as Kind } : {})
  }

  get guess(): Readonly<Guess> {
    return this.root().own
  }

  /** Kinds that conflict are left as they are, for `attach` to report. */
  merge(other: TypeVariable): this {
    const [mine, theirs] = [this.root(), other.root()]
    const [a, b] = [mine.own, theirs.own]
    const isFlag = [a.kind, b.kind].sort().join() === 'boolean,number'
    if (mine === theirs || (a.kind && b.kind && a.kind !== b.kind && !isFlag)) return this
    const axes = [...new Set([...(a.axes ?? []), ...(b.axes ?? [])])]
    // A game's column of numbers takes flags too.
    mine.own = { kind: isFlag ? 'number' : (a.kind ?? b.kind), size: a.size ?? b.size, axes }
    theirs.mergedInto = mine
    return this
  }

  /** Merges it with the type of that name. */
  require(name: string | undefined): this {
    return this.merge(TypeVariable.named(name))
  }

  private root(): TypeVariable {
    let root: TypeVariable = this
    while (root.mergedInto) root = root.mergedInto
    if (root !== this) this.mergedInto = root
    return root
  }
}

/** The type of a constant. */
export function guessOf(value: unknown): Guess {
  if (value === null) return { kind: 'entity' }
  if (isRecord(value)) return { kind: 'vector', axes: Object.keys(value), size: Object.keys(value).length }
  if (typeof value === 'string') return { kind: 'enum' }
  return typeof value === 'number' ? { kind: 'number' } : typeof value === 'boolean' ? { kind: 'boolean' } : {}
}
