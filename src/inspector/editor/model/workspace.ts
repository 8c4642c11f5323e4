import { checkOptions } from '../../../core/errors.js'
import type { Tree } from '../../../core/node.js'
import { liveFilesOf } from '../../../formats/live.js'
import { LOAD_OPTIONS } from '../../../formats/load.js'
import type { BehaviorSystem } from '../../../runtime/api.js'
import { type Runtime, runtimeOf } from '../../../runtime/runtime.js'
import type { EditorFile, InspectorOptions } from '../../api.js'
import { Catalog } from './catalog.js'
import type { Drafts } from './drafts.js'
import { EditSession, type SessionHost } from './edit-session.js'
import type { SourceFile } from './saver.js'

export type EditorOptions = Pick<InspectorOptions, 'nodes' | 'files' | 'onReplace' | 'up'>

const gameTreeOf = ({ tree }: EditorFile): Tree<never> => ('reload' in tree ? tree.tree : tree)

/** The edit sessions for one behavior system's trees. */
export class Workspace {
  readonly runtime: Runtime
  onChange: (session: EditSession) => void = () => {}
  onSupersede: (old: EditSession, next: EditSession) => void = () => {}
  private readonly options: EditorOptions
  private readonly host: SessionHost
  private readonly sessions = new Set<EditSession>()
  /** Maps each of the game's trees, and every edited version of it, to its session. */
  private readonly sessionOf = new WeakMap<Tree<never>, EditSession>()
  private readonly seen = new WeakSet<Tree<never>>()

  constructor(behavior: BehaviorSystem, options: EditorOptions, drafts: Drafts) {
    // Checked here and not at mount, since importing `LOAD_OPTIONS` would pull in the loader.
    for (const [index, file] of options.files?.entries() ?? []) {
      checkOptions(`files[${index}]`, file, [...LOAD_OPTIONS, 'text', 'tree', 'globals'])
    }
    this.runtime = runtimeOf('the editor', behavior)
    this.options = options
    drafts.areInUse = true
    this.host = {
      behavior,
      drafts,
      changed: (session) => this.onChange(session),
      replaced: (session, previous) => {
        this.sessionOf.set(session.running, session)
        this.replace(previous, session.running)
      },
    }
  }

  /** Whether points have a z. */
  get is3d(): boolean {
    return this.options.up !== undefined
  }

  /** The sessions whose edit has replaced the game's tree. */
  get edited(): EditSession[] {
    return [...this.sessions].filter(({ isApplied }) => isApplied)
  }

  /** The sessions with work of which nothing runs: it is faulty, or for an earlier version of the tree. */
  get unapplied(): EditSession[] {
    return [...this.sessions].filter(({ isApplied, faults, outdated }) => !isApplied && (faults.length > 0 || outdated))
  }

  open(tree: Tree<never>): EditSession {
    // The panel can meet a reloaded tree before `sync` does.
    if (!this.sessionOf.has(tree)) this.followReloads()
    const known = this.sessionOf.get(tree)
    if (known) return known
    const source = this.sourceOf(tree)
    const session = new EditSession(this.host, tree, this.catalogOf(tree, source), source)
    this.sessions.add(session)
    this.sessionOf.set(tree, session)
    void session.resume()
    return session
  }

  agentsOn(tree: Tree<never>): number {
    return this.runtime.agents.groups.find((group) => group.tree === tree)?.rows.count ?? 0
  }

  /** Applies edits to agents that have spawned since, and notices new trees and reloaded files. */
  sync(): void {
    try {
      this.runtime.assertUsable()
    } catch {
      return
    }
    this.followReloads()
    for (const { tree } of [...this.runtime.agents.groups]) {
      if (!this.seen.has(tree) && this.host.drafts.of(tree.name).length > 0) this.open(tree)
      this.seen.add(tree)
      const running = this.sessionOf.get(tree)?.running ?? tree
      if (running !== tree) this.host.behavior.replace(tree, running as Tree)
    }
  }

  dispose(): void {
    for (const session of this.sessions) session.isClosed = true
  }

  private sourceOf(tree: Tree<never>): SourceFile | undefined {
    const isOfTree = (file: EditorFile): boolean => gameTreeOf(file) === tree
    const live = [...liveFilesOf(this.runtime).values()].find(isOfTree)
    const file = this.options.files?.find(isOfTree) ?? live
    return live?.saving ? { ...file!, text: live.text, savable: live } : file
  }

  private catalogOf(tree: Tree<never>, source: SourceFile | undefined): Catalog {
    const others = [...this.runtime.knownTrees.values()]
      .flatMap((known) => known.deref() ?? [])
      .map((other) => this.sessionOf.get(other)?.original ?? other)
    return new Catalog(tree, source, this.options.nodes, others)
  }

  private followReloads(): void {
    for (const session of this.sessions) {
      const tree = session.source && gameTreeOf(session.source)
      if (!tree || tree === session.original) continue
      if (session.adopt(tree, this.catalogOf(tree, session.source))) this.sessionOf.set(tree, session)
      else this.supersede(session)
    }
  }

  /** Switches to a tree that the game has reloaded. The old draft stays stored, and is offered as outdated. */
  private supersede(old: EditSession): void {
    this.sessions.delete(old)
    old.isClosed = true
    // Another tab may have stored its own work in that place.
    if (old.isEdited) old.storeDraft()
    const next = this.open(gameTreeOf(old.source!))
    for (const tree of [old.original, old.running]) this.sessionOf.set(tree, next)
    if (old.running !== old.original) this.replace(old.running, next.running)
    this.onSupersede(old, next)
  }

  private replace(previous: Tree<never>, next: Tree<never>): void {
    this.host.behavior.replace(previous, next as Tree)
    this.options.onReplace?.(previous, next as Tree)
  }
}
