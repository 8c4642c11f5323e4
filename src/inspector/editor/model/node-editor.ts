import type { KeyKind } from '../../../core/keys.js'
import type { NodeType } from '../../../core/node.js'
import { keyNamedBy } from '../../../core/params.js'
import type { Key } from '../../../runtime/key.js'
import type { PaletteEntry } from './catalog.js'
import { localsAt } from './choices.js'
import type { EditSession } from './edit-session.js'
import { type Item, isTreePath, itemAt, nearestPath, type Path } from './item.js'
import { type Direction, Placement, type TypeOf } from './placement.js'
import { print } from './print.js'
import * as edits from './tree-edits.js'

/** An edit ready to run, or undefined where it is not possible. */
export type EditCommand = (() => void) | undefined

/** The selected node of a session, and the edits that can be made to it. The session's text must parse. */
export class NodeEditor {
  readonly session: EditSession
  private readonly blackboard: ReadonlyMap<string, Key>
  private path: Path = [0, 0]

  constructor(session: EditSession, blackboard: ReadonlyMap<string, Key>) {
    this.session = session
    this.blackboard = blackboard
  }

  readonly typeOf: TypeOf = (item) => this.session.catalog.typeOf(this.file, item)

  get file(): Item {
    return this.session.parsed!.file
  }

  get selected(): Path {
    return nearestPath(this.file, this.path)
  }

  set selected(path: Path) {
    this.path = path
  }

  get item(): Item {
    return itemAt(this.file, this.selected)!
  }

  get type(): NodeType | undefined {
    return this.typeOf(this.item)
  }

  get placement(): Placement {
    return new Placement(this.file, this.typeOf)
  }

  /** The keys that the selected node can name. */
  get keys(): Map<string, KeyKind> {
    const own = [...this.blackboard.values()].filter(({ isLocal }) => !isLocal)
    const locals = localsAt(this.file, this.selected, this.typeOf)
    return new Map([...own.map(({ name, kind }) => [name, kind] as const), ...locals])
  }

  add({ item, type }: PaletteEntry, at: Path | undefined = this.placement.forNew(this.selected)): EditCommand {
    return at && (() => this.commit(edits.insert(this.file, at, item), keysOf(type)))
  }

  wrap({ item, type }: PaletteEntry): EditCommand {
    if (isTreePath(this.selected) || type.children.length === 0) return undefined
    return () => this.commit(edits.wrap(this.file, this.selected, item), keysOf(type))
  }

  /** Possible only if it discards no children other than a decorator's condition. */
  unwrap(): EditCommand {
    const { length } = this.item.children
    if (isTreePath(this.selected) || !(length === 1 || (length > 1 && this.type?.kind === 'decorator')))
      return undefined
    return () => this.commit(edits.unwrap(this.file, this.selected))
  }

  move(from: Path, to: Path | undefined): EditCommand {
    return to && (() => this.commit(edits.move(this.file, from, to)))
  }

  step(direction: Direction): EditCommand {
    return this.move(this.selected, this.placement.forStep(this.selected, direction))
  }

  remove(): EditCommand {
    return this.selected.join() === '0' ? undefined : () => this.commit(edits.remove(this.file, this.selected))
  }

  extract(): EditCommand {
    if (isTreePath(this.selected)) return undefined
    return () => this.commit(edits.extract(this.file, this.selected, this.session.catalog.subtreeNames(this.file)))
  }

  rename(id: string, undoGroup?: unknown): EditCommand {
    if (this.item.id === undefined || id === '' || this.session.catalog.subtreeNames(this.file).includes(id)) {
      return undefined
    }
    return () => this.commit(edits.rename(this.file, this.selected, id), [], undoGroup)
  }

  /** Changes with the same `undoGroup` are undone together. */
  setParam(name: string, value: unknown, undoGroup?: unknown): void {
    const spec = this.type?.params[name]
    const key = spec && keyNamedBy(spec, value)
    this.commit(edits.setParam(this.file, this.selected, name, value), key === undefined ? [] : [key], undoGroup)
  }

  private commit(edit: edits.Edit, keys: readonly string[] = [], undoGroup?: unknown): void {
    const kinds = keys.flatMap((name) => {
      const kind = this.blackboard.get(name)?.kind
      return kind && kind !== 'unknown' ? [[name, kind]] : []
    })
    this.path = edit.path
    this.session.write({ text: print(edits.declareKeys(edit, Object.fromEntries(kinds)).file) }, undoGroup)
  }
}

const keysOf = ({ needs = [], watches = [] }: NodeType): string[] => [...needs, ...watches]
