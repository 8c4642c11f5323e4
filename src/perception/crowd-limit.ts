import { ENTITY_LIMIT } from '../core/arrays.js'
import { checkedNumber } from '../core/settings.js'
import { warnOnce } from '../system/index.js'

const DEFAULT_LIMIT = 64

/** Turns are counted modulo this. */
export const TURNS: number = 2 ** 20

/** The bound on the work that one perceiver causes in a dense crowd. */
export class CrowdLimit {
  /** The most targets of one cell and team that a look tries. */
  readonly targets: number
  /** The most noises that are tried on one listener of a crowd in a tick. */
  readonly noises: number
  /** The most memories that noises make or renew for one listener in a tick. */
  readonly heard: number
  private shouldWarn: boolean

  constructor(given: number | undefined, memory: number) {
    const limit = checkedNumber('crowdLimit', given === undefined ? DEFAULT_LIMIT : given, {
      integer: true,
      min: 1,
      unlimited: true,
    })
    this.targets = Math.min(ENTITY_LIMIT, limit) | 0
    this.noises = Math.min(ENTITY_LIMIT, Math.max(memory, 4 * limit)) | 0
    this.heard = Math.min(ENTITY_LIMIT, Math.max(memory, limit / 8)) | 0
    this.shouldWarn = given === undefined
  }

  /** Something was left out. A game that set the limit itself knows that already. */
  warn(): void {
    if (!this.shouldWarn) return
    this.shouldWarn = false
    warnOnce(
      'perception is in a crowd so dense that looks try targets in turns, and listeners hear only the loudest noises; ' +
        `set crowdLimit to ${DEFAULT_LIMIT} to accept that, or to Infinity to try everything`,
    )
  }
}

/** A place among `count` for each turn. It has no period that a crowd's size could share, which would starve some. */
export function scatter(turn: number, count: number): number {
  const mixed = Math.imul(turn ^ (turn >>> 9), 0x9e3779b1)
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 2) % count
}
