import type { Copier } from '../../core/copier.js'
import type { Json } from '../../core/data.js'
import { messageOf, PicketError } from '../../core/errors.js'
import { hashOf } from '../../core/hash.js'
import { warnOnce } from '../../core/warnings.js'
import type { EntityHandles } from '../../state/handles.js'
import type { SnapshotPart } from '../../state/system-state.js'
import { checkedApply, savePart } from '../objects.js'
import { hashText } from './hashing.js'

/** Characters of JSON. Saving this many takes about a millisecond. */
const LARGE = 50_000

/** A snapshot part that names no columns goes through its own `save` and `load`. An entity's number is its id. */
export class PartCopier implements Copier<Json> {
  private readonly name: string
  private readonly part: SnapshotPart
  private readonly handles: EntityHandles
  private size: number | undefined
  private apply: () => void = () => {}

  constructor(name: string, part: SnapshotPart, handles: EntityHandles) {
    this.name = name
    this.part = part
    this.handles = handles
  }

  save(): Json {
    const { name } = this
    const data = savePart(name, this.part, (entity) => {
      // With a handle, the entity is among those that a rewind needs.
      this.handles.handleOf(entity)
      return entity
    })
    this.size ??= JSON.stringify(data).length
    if (this.size > LARGE)
      warnOnce(`snapshot part "${name}" is large, so it slows every checkpoint; give it "checkpointColumns"`)
    return structuredClone(data)
  }

  check(data: Json): void {
    let returned: unknown
    try {
      returned = this.part.load(structuredClone(data), (entity) => entity)
    } catch (cause) {
      throw new PicketError(`snapshot part "${this.name}" refused its data: ${messageOf(cause)}`, { cause })
    }
    this.apply = checkedApply(this.name, returned)
  }

  load(): void {
    this.apply()
  }

  hash(data: Json): number {
    return hashText(hashOf(data))
  }

  bytes(): number {
    return 2 * (this.size ?? 0)
  }
}
