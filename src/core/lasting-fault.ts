import { warnOnce } from './warnings.js'

/** A game may mean it for a while, as when a spell freezes a walker. */
const GRACE_SECONDS = 10
/** So many entities are enough for a warning, and cost a tick next to nothing. */
const MAX_WATCHED = 64

/** Warns if an entity stays in a state that is likely a mistake. Nothing here affects a simulation. */
export class LastingFault {
  /** A system need not call `tick` while this is 0. */
  count = 0
  private readonly entities = new Int32Array(MAX_WATCHED)
  private readonly seconds = new Float64Array(MAX_WATCHED)
  private readonly warning: string
  private readonly isAtFault: (entity: number) => boolean
  private hasWarned = false

  constructor(warning: string, isAtFault: (entity: number) => boolean) {
    this.warning = warning
    this.isAtFault = isAtFault
  }

  /** Watches the entity until a tick finds it well. */
  watch(entity: number): void {
    if (this.hasWarned || this.count === MAX_WATCHED || !this.isAtFault(entity)) return
    for (let i = 0; i < this.count; i++) if (this.entities[i] === entity) return
    this.entities[this.count] = entity
    this.seconds[this.count++] = 0
  }

  tick(dt: number): void {
    const { entities, seconds } = this
    for (let i = this.count - 1; i >= 0; i--) {
      seconds[i]! += dt
      if (!this.isAtFault(entities[i]!)) {
        entities[i] = entities[--this.count]!
        seconds[i] = seconds[this.count]!
      } else if (seconds[i]! >= GRACE_SECONDS) {
        this.hasWarned = true
        this.count = 0
        warnOnce(this.warning)
        return
      }
    }
  }
}
