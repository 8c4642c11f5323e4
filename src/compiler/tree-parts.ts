import type { Place } from '../core/node.js'
import type { KeySpec } from '../state/key.js'
import type { Accessor } from './accessors.js'
import { ALARM, type ObjectField, RowLayout } from './layout.js'
import type { BankArrays, Banks, Program } from './machine.js'
import { type Block, type Link, set } from './ops.js'
import { link } from './world.js'

/** How often the scheduler runs `audits`. */
export const TICKS_PER_AUDIT = 32

export type AuditedRows = BankArrays & Pick<Banks, 'widths'> & { readonly count: number }

/** What the nodes of one tree share, and add to, while it is lowered. */
export class TreeParts {
  readonly layout: RowLayout = new RowLayout()
  /** The blackboard's keys, and those that the tree's nodes make. */
  readonly keys: Map<string, KeySpec>
  readonly locals: KeySpec[] = []
  /** The place of each call site. */
  readonly sites: Place[] = []
  /** The keys of each event-driven condition so far, in order. */
  readonly watched: KeySpec[] = []
  /** By watched key: the code that compares it with its stored copy, and what runs if they differ. */
  readonly watches: Map<KeySpec, { readonly check: Block; readonly onChange: Block[] }> = new Map()
  /** Runs at the start of each turn. */
  readonly prologue: Block[] = []
  /** Runs at the end of each turn that is not cut short. */
  readonly epilogue: Block[] = []
  /** Runs when the whole tree is aborted, after its nodes. */
  readonly teardown: Block[] = []
  /** Each runs once in `TICKS_PER_AUDIT` ticks, to warn of what it finds in scratch slots. */
  readonly audits: ((rows: AuditedRows) => void)[] = []
  /** What nodes share within this tree, by name. */
  readonly shared: Map<string, unknown> = new Map()
  readonly stayAwake: Block
  /** The first node that holds an object or uses another system, which worker threads cannot do. */
  mainThreadOnly: Place | undefined

  /** Expressions look up the game's functions in it. */
  readonly runtime: object | undefined
  /** A last pass over the whole program, if a node has asked for one. */
  finish?: (program: Program) => Program

  constructor(keys: ReadonlyMap<string, KeySpec>, sleeps: boolean, runtime?: object) {
    this.runtime = runtime
    this.keys = new Map(keys)
    this.stayAwake = sleeps ? set(ALARM, 0) : []
    this.layout.widths.alarms = sleeps ? 1 : 0
  }

  object(field: ObjectField): Link<Accessor> {
    const { objects } = this.layout
    const index = objects.push(field) - 1
    return link(({ banks, cursor }) => ({
      get: () => banks.objects[cursor.row * objects.length + index],
      set: (value) => {
        banks.objects[cursor.row * objects.length + index] = value
      },
    }))
  }
}
