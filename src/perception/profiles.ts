import { isRecord, own } from '../core/data.js'
import { checkOptions, describe, PicketError } from '../core/errors.js'
import { cos } from '../core/math.js'
import { checkedNumber } from '../core/settings.js'
import { type Axes, checkedHeight } from '../spatial/axes.js'
import type { HearingOptions, PerceptionProfile, SenseOptions, SightOptions } from './api.js'
import { attitudeMask } from './teams.js'

/** Each sense has a number. The game's own follow these. */
export const SIGHT = 0
export const HEARING = 1
export const DAMAGE = 2
const BUILT_IN = ['sight', 'hearing', 'damage']
const EXTRA_OPTIONS = [['radius', 'loseRadius', 'halfAngle', 'eyeHeight'], ['range']]

/** Every sense's name, by number. Sorted, so that the order of the settings decides nothing. */
export function senseNames(ownSenses: readonly string[] = []): string[] {
  if (!Array.isArray(ownSenses) || ownSenses.some((name) => typeof name !== 'string')) {
    throw new PicketError(`senses must be a list of names, got ${describe(ownSenses)}`)
  }
  const taken = ownSenses.find((name, i) => [...BUILT_IN, 'dominant', ...ownSenses.slice(0, i)].includes(name))
  if (taken !== undefined) throw new PicketError(`senses: the name ${describe(taken)} is taken`)
  return [...BUILT_IN, ...[...ownSenses].sort()]
}

/** A profile, checked and laid out for the tick. */
export class Senses {
  readonly name: string
  /** By sense: a mask of attitudes, which is 0 for a sense that the profile lacks. */
  readonly detects: Uint8Array
  /** By sense. Infinity for never. */
  readonly maxAges: Float64Array
  readonly dominant: number
  readonly radius: number = Number.NaN
  readonly loseRadius: number = Number.NaN
  readonly halfAngle: number = Number.NaN
  readonly cosine: number = Number.NaN
  readonly eyeHeight: number = Number.NaN
  readonly range: number = Number.NaN
  /** How many targets can be in sight at once. */
  readonly maxSeen: number = 0

  constructor(name: string, profile: PerceptionProfile, names: readonly string[], memory: number, axes: Axes) {
    const path = `profiles.${name}`
    checkOptions(path, profile, [...names, 'dominant'])
    this.name = name
    this.detects = new Uint8Array(names.length)
    this.maxAges = new Float64Array(names.length)
    names.forEach((sense, number) => {
      const options = own(profile as Record<string, SenseOptions | undefined>, sense)
      if (options !== undefined) this.readSense(`${path}.${sense}`, number, options)
    })

    const present = names.filter((_, sense) => this.has(sense))
    if (profile.dominant !== undefined && !present.includes(profile.dominant)) {
      throw new PicketError(`${path}.dominant must be a sense of this profile, got ${describe(profile.dominant)}`)
    }
    this.dominant = names.indexOf(profile.dominant ?? 'sight')

    if (this.has(HEARING)) {
      this.range = checkedNumber(`${path}.hearing.range`, (profile.hearing as HearingOptions).range, { above: 0 })
    }
    if (!this.has(SIGHT)) return
    const { radius, loseRadius = radius, halfAngle = Math.PI, eyeHeight } = profile.sight as SightOptions
    this.radius = checkedNumber(`${path}.sight.radius`, radius, { above: 0 })
    this.loseRadius = checkedNumber(`${path}.sight.loseRadius`, loseRadius, { min: radius })
    this.halfAngle = checkedNumber(`${path}.sight.halfAngle, in radians,`, halfAngle, { above: 0, max: Math.PI })
    this.eyeHeight = checkedHeight(axes, `${path}.sight.eyeHeight`, eyeHeight)
    // The slack keeps the cone's edge inside it, despite rounding.
    this.cosine = cos(halfAngle) - 1e-9
    // Keeps one memory free for the other senses, however many targets are in view.
    this.maxSeen = present.length > 1 ? Math.max(1, memory - 1) : memory
  }

  has(sense: number): boolean {
    return this.detects[sense] !== 0
  }

  private readSense(path: string, sense: number, options: SenseOptions): void {
    checkOptions(path, options, ['maxAge', 'detects', ...(EXTRA_OPTIONS[sense] ?? [])])
    const { maxAge = 0, detects = sense < DAMAGE ? ['enemy'] : ['enemy', 'neutral', 'friend'] } = options
    this.maxAges[sense] = checkedNumber(`${path}.maxAge`, maxAge, { min: 0, unlimited: true }) || Infinity
    this.detects[sense] = attitudeMask(`${path}.detects`, detects)
  }
}

/** In order of name. */
export function checkedProfiles(profiles: unknown, names: readonly string[], memory: number, axes: Axes): Senses[] {
  if (!isRecord(profiles) || Object.keys(profiles).length === 0) {
    throw new PicketError(`profiles must be an object with at least one profile, got ${describe(profiles)}`)
  }
  return Object.keys(profiles)
    .sort()
    .map((name) => new Senses(name, profiles[name] as PerceptionProfile, names, memory, axes))
}
