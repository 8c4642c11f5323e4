import { isRecord } from '../../../core/data.js'
import type { Version } from './version.js'

/** Work in progress on one tree. */
export interface Draft {
  /** The hash of the game's text that it started from. */
  readonly base: string
  readonly latest: Version
  /** The last valid version. */
  readonly applied: Version
}

/** The version of a stored draft's format. One that names none has version 1. */
const FORMAT_VERSION = 1

type Store = Pick<Storage, 'getItem' | 'setItem' | 'removeItem' | 'key' | 'length'>

const isVersion = (data: unknown): boolean =>
  isRecord(data) && typeof data.file === 'string' && typeof data.text === 'string'
const isOfLaterFormat = (data: unknown): boolean => isRecord(data) && Number(data.version) > FORMAT_VERSION
const isDraft = (data: unknown): data is Draft =>
  isRecord(data) &&
  !isOfLaterFormat(data) &&
  typeof data.base === 'string' &&
  isVersion(data.latest) &&
  isVersion(data.applied)

/** Drafts by tree name, one for each base text, so that editing a newer tree never overwrites an older draft. */
export class Drafts {
  /** Whether an editor has started. From then on, drafts are applied. */
  areInUse = false
  /** Whether the page hung the last time that it applied drafts at its start. */
  didHang = false
  /** Drafts that storage refused to save. They last until the page is closed. */
  private readonly unsaved = new Map<string, readonly Draft[]>()
  private readonly key: string
  private readonly store: () => Store

  /** `store` is a function because merely reading `localStorage` throws where storage is forbidden. */
  constructor(key: string, store: () => Store) {
    this.key = key
    this.store = store
  }

  /** Whether no tree has stored work. */
  get isEmpty(): boolean {
    try {
      const store = this.store()
      const prefix = `${this.key}:`
      const keys = Array.from({ length: store.length }, (_, index) => store.key(index))
      return !keys.some((key) => key?.startsWith(prefix) && this.of(key.slice(prefix.length)).length > 0)
    } catch {
      return true
    }
  }

  /** Leaves a flag in storage until the returned function is called. A page that hangs never takes it away. */
  beginStart(): () => void {
    const flag = `${this.key}#starting`
    try {
      const store = this.store()
      this.didHang = store.getItem(flag) !== null
      store.setItem(flag, '')
      return () => store.removeItem(flag)
    } catch {
      return () => {}
    }
  }

  isUnsaved(name: string): boolean {
    return (this.unsaved.get(name)?.length ?? 0) > 0
  }

  of(name: string): readonly Draft[] {
    return this.unsaved.get(name) ?? this.read(name).filter(isDraft)
  }

  /** Replaces the draft on one base, or with `undefined` drops it. */
  put(name: string, base: string, draft: Draft | undefined): void {
    const drafts = [...this.of(name).filter((other) => other.base !== base), ...(draft ? [draft] : [])]
    // What a later Picket has stored cannot be opened here, but must not be lost.
    const entries = [
      ...this.read(name).filter(isOfLaterFormat),
      ...drafts.map((each) => ({ version: FORMAT_VERSION, ...each })),
    ]
    try {
      if (entries.length > 0) this.store().setItem(`${this.key}:${name}`, JSON.stringify(entries))
      else this.store().removeItem(`${this.key}:${name}`)
      this.unsaved.delete(name)
    } catch {
      this.unsaved.set(name, drafts)
    }
  }

  private read(name: string): readonly unknown[] {
    try {
      const entries: unknown = JSON.parse(this.store().getItem(`${this.key}:${name}`) ?? '[]')
      return Array.isArray(entries) ? entries : []
    } catch {
      return []
    }
  }
}
