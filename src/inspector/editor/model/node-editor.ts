import type { KeyKind } from '../../../core/keys.js'
import type { NodeType } from '../../../core/node.js'
import { keyNamedBy } from '../../../core/params.js'
import type { Key } from '../../../state/key.js'
import { matchNodes } from '../../model/match-nodes.js'
import type { PaletteEntry } from './catalog.js'
import { localsAt } from './choices.js'
import { codeValue, namesIn } from './code.js'
import { type CodeName, codeNamesAt } from './code-names.js'
import { Diagram } from './diagram.js'
import type { EditSession } from './edit-session.js'
import {
  type Item,
  isSamePath,
  isTreePath,
  itemAt,
  leafIndex,
  nearestPath,
  nextTo,
  type Path,
  paramsOf,
} from './item.js'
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
  /** The version that `path` is in. Undefined after an edit of this editor's own, which gives the new path. */
  private selectedIn: Diagram | undefined
  private drawn: Diagram | undefined
  /** While code is being typed: the file as it was before, and the text that the last keystroke made. */
  private typing: { readonly undoGroup: unknown; readonly before: Item; readonly text: string } | undefined

  constructor(session: EditSession, blackboard: ReadonlyMap<string, Key>) {
    this.session = session
    this.blackboard = blackboard
  }

  readonly typeOf: TypeOf = (item) => this.session.catalog.typeOf(this.file, item)

  get file(): Item {
    return this.session.parsed!.file
  }

  get diagram(): Diagram {
    if (this.drawn?.file !== this.file) this.drawn = new Diagram(this.session.original.name, this.file, this.typeOf)
    return this.drawn
  }

  /** It stays on its node through undo, redo and changes to the text, for as long as that node exists. */
  get selected(): Path {
    const { diagram, selectedIn } = this
    const id = selectedIn !== diagram ? selectedIn?.idOf(this.path) : undefined
    const moved = id === undefined ? undefined : diagram.nodes[matchNodes(selectedIn!.nodes, diagram.nodes).indexOf(id)]
    this.selected = moved?.path ?? nearestPath(this.file, this.path)
    return this.path
  }

  set selected(path: Path) {
    this.path = path
    this.selectedIn = this.diagram
  }

  /** Selects the node that is selected in another version of the tree. */
  continueFrom({ path, selectedIn }: NodeEditor): void {
    this.path = path
    this.selectedIn = selectedIn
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

  /** The definition of the selected leaf, if the file has it. */
  get definition(): Path | undefined {
    if (this.item.definesLeaf) return this.selected
    const index = leafIndex(this.file, this.item.fields.type)
    return index < 0 ? undefined : [index]
  }

  /** What the code of the node, or of the leaf's definition, at `path` can name. */
  codeNames(path: Path): CodeName[] {
    return codeNamesAt(this.file, path, this.typeOf, this.blackboard.values())
  }

  add({ item, type }: PaletteEntry, at: Path | undefined = this.placement.forNew(this.selected, type)): EditCommand {
    return at && (() => this.commit(edits.insert(this.file, at, item), keysOf(type)))
  }

  wrap({ item, type }: PaletteEntry): EditCommand {
    if (!this.placement.canWrap(this.selected, type)) return undefined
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

  /** For a drag. It does nothing where the node is already, or if the file has changed since the drag began. */
  mover(from: Path): (to: Path) => EditCommand {
    const { file } = this
    const staysPut = (to: Path): boolean => isSamePath(to, from) || isSamePath(to, nextTo(from, 1))
    return (to) => (this.session.parsed?.file === file && !staysPut(to) ? this.move(from, to) : undefined)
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

  /** Possible for a `check` or an `act`. The leaf takes its name, if that is free. */
  extractLeaf(): EditCommand {
    const { file, selected, item, type } = this
    if (!type?.language) return undefined
    return () => {
      const { name } = paramsOf(item)
      let id = typeof name === 'string' ? name : ''
      for (let n = 1; !this.session.catalog.isFreeName(file, id); n++) id = `leaf${n}`
      this.commit(edits.extractLeaf(file, selected, id, type.kind === 'action' ? 'act' : 'check'))
    }
  }

  rename(id: string, undoGroup?: unknown): EditCommand {
    const { catalog } = this.session
    const isFree = this.item.definesLeaf
      ? catalog.isFreeName(this.file, id)
      : !catalog.subtreeNames(this.file).includes(id)
    if (this.item.id === undefined || id === '' || !isFree) return undefined
    return () => this.commit(edits.rename(this.file, this.selected, id), [], undoGroup)
  }

  /** Changes with the same `undoGroup` are undone together. */
  setParam(name: string, value: unknown, undoGroup?: unknown): void {
    const spec = this.type?.params[name]
    const key = spec && keyNamedBy(spec, value)
    this.commit(edits.setParam(this.file, this.selected, name, value), key === undefined ? [] : [key], undoGroup)
  }

  /** Sets the code of a leaf's definition, of a `check` or an `act`, or of the expression in another node's `param`. */
  setCode(path: Path, param: string, text: string, undoGroup?: unknown): void {
    const { typing, session } = this
    // Starting again from `before` leaves `health` undeclared when it was only typed on the way to `healthLimit`.
    const goesOn = undoGroup !== undefined && typing?.undoGroup === undoGroup && typing.text === session.version.text
    const before = goesOn ? typing.before : this.file
    const item = itemAt(before, path)!
    const { file } = item.definesLeaf
      ? edits.setLeafCode(before, path, codeValue(text))
      : edits.setParam(before, path, param, this.typeOf(item)?.language ? codeValue(text) : { expr: text })
    const names = this.codeNames(path)
    const isKey = (name: string): boolean => names.find((one) => one.name === name)?.origin.endsWith('key') === true
    this.commit({ file, path }, namesIn(text).filter(isKey), undoGroup, this.selected)
    this.typing = { undoGroup, before, text: session.version.text }
  }

  private commit(
    edit: edits.Edit,
    keys: readonly string[] = [],
    undoGroup?: unknown,
    selected: Path = edit.path,
  ): void {
    const kinds = keys.flatMap((name) => {
      const kind = this.blackboard.get(name)?.kind
      return kind && kind !== 'unknown' ? [[name, kind]] : []
    })
    this.path = selected
    this.selectedIn = undefined
    this.session.write({ text: print(edits.declareKeys(edit, Object.fromEntries(kinds)).file) }, undoGroup)
    if (this.session.parsed) this.selectedIn = this.diagram
  }
}

const keysOf = ({ needs = [], watches = [] }: NodeType): string[] => [...needs, ...watches]
