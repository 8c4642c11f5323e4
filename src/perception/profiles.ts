import { isRecord, own } from '../core/data.js'
import { checkOptions, describe, PicketError } from '../core/errors.js'
import { checkedNumber, refuseSetting } from '../core/settings.js'
import { type Axes, checkedHeight } from '../spatial/axes.js'
import { coneCosine } from '../spatial/cone.js'
import type { HearingOptions, PerceptionProfile, SenseOptions, SightOptions } from './api.js'
import { attitudeMask } from './teams.js'

/** Each sense has a number. The game's own follow these. */
export const SIGHT = 0
export const HEARING = 1
export const DAMAGE = 2
const BUILT_IN = ['sight', 'hearing', 'damage']
const EXTRA_OPTIONS = [['radius', 'loseRadius', 'halfAngle', 'eyeHeight', 'awareness'], ['range']]
/** What a profile has beside its senses. */
const SETTINGS = ['dominant', 'targetPolicy', 'targetMargin']
const POLICIES = ['keep', 'nearest', 'threat']

/** Every sense's name, by number. Sorted, so that the order of the settings decides nothing. */
export function senseNames(ownSenses: readonly string[] = []): string[] {
  if (!Array.isArray(ownSenses) || ownSenses.some((name) => typeof name !== 'string')) {
    throw new PicketError(`senses must be a list of names, got ${describe(ownSenses)}`)
  }
  const taken = ownSenses.find((name, i) => [...BUILT_IN, ...SETTINGS, ...ownSenses.slice(0, i)].includes(name))
  if (taken !== undefined) throw new PicketError(`senses: the name ${describe(taken)} is taken`)
  return [...BUILT_IN, ...[...ownSenses].sort()]
}

/** A profile, checked and laid out for the tick. */
export class Senses {
  readonly name: string
  /** Its place among the profiles. */
  readonly number: number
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
  /** Whether sight needs awareness. The three numbers after this are its settings. */
  readonly buildsUp: boolean = false
  readonly nearSeconds: number = Number.NaN
  readonly farSeconds: number = Number.NaN
  readonly fadeRate: number = Number.NaN
  readonly policy: NonNullable<PerceptionProfile['targetPolicy']>
  readonly margin: number = Number.NaN
  /** Whether the policy reads recent damage. */
  readonly countsDamage: boolean
  /** The distance at which a threat counts half. */
  readonly reach: number = Number.NaN

  constructor(
    name: string,
    number: number,
    profile: PerceptionProfile,
    names: readonly string[],
    memory: number,
    axes: Axes,
  ) {
    const path = `profiles.${name}`
    checkOptions(path, profile, [...names, ...SETTINGS])
    this.name = name
    this.number = number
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
    this.policy = checkedPolicy(path, profile)
    this.margin = checkedNumber(`${path}.targetMargin`, profile.targetMargin ?? 0.25, { min: 0 })
    this.countsDamage = this.policy !== 'keep' && this.policy !== 'nearest'

    if (this.has(HEARING)) {
      this.range = checkedNumber(`${path}.hearing.range`, (profile.hearing as HearingOptions).range, { above: 0 })
    }
    this.reach = profile.sight?.radius ?? (this.range || Infinity)
    if (!this.has(SIGHT)) return
    const { radius, loseRadius = radius, halfAngle = Math.PI, eyeHeight, awareness } = profile.sight as SightOptions
    this.radius = checkedNumber(`${path}.sight.radius`, radius, { above: 0 })
    this.loseRadius = checkedNumber(`${path}.sight.loseRadius`, loseRadius, { min: radius })
    this.halfAngle = checkedNumber(`${path}.sight.halfAngle, in radians,`, halfAngle, { above: 0, max: Math.PI })
    this.eyeHeight = checkedHeight(axes, `${path}.sight.eyeHeight`, eyeHeight)
    this.cosine = coneCosine(halfAngle)
    // Keeps one memory free for the other senses, however many targets are in view.
    this.maxSeen = present.length > 1 ? Math.max(1, memory - 1) : memory
    if (awareness === undefined) return
    checkOptions(`${path}.sight.awareness`, awareness, ['seconds', 'nearSeconds', 'fadeSeconds'])
    const { seconds, nearSeconds = seconds / 4, fadeSeconds = 2 * seconds } = awareness
    this.buildsUp = true
    this.farSeconds = checkedNumber(`${path}.sight.awareness.seconds`, seconds, { above: 0 })
    this.nearSeconds = checkedNumber(`${path}.sight.awareness.nearSeconds`, nearSeconds, { min: 0, max: seconds })
    this.fadeRate = 1 / checkedNumber(`${path}.sight.awareness.fadeSeconds`, fadeSeconds, { above: 0 })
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

function checkedPolicy(path: string, { targetPolicy = 'keep', targetMargin }: PerceptionProfile): Senses['policy'] {
  if (typeof targetPolicy !== 'function' && !POLICIES.includes(targetPolicy)) {
    refuseSetting(`${path}.targetPolicy`, '"keep", "nearest", "threat" or a function', targetPolicy)
  }
  if (targetPolicy === 'keep' && targetMargin !== undefined) {
    throw new PicketError(`${path}.targetMargin needs a targetPolicy other than "keep"`)
  }
  return targetPolicy
}

/** In order of name. */
export function checkedProfiles(profiles: unknown, names: readonly string[], memory: number, axes: Axes): Senses[] {
  if (!isRecord(profiles) || Object.keys(profiles).length === 0) {
    throw new PicketError(`profiles must be an object with at least one profile, got ${describe(profiles)}`)
  }
  return Object.keys(profiles)
    .sort()
    .map((name, number) => new Senses(name, number, profiles[name] as PerceptionProfile, names, memory, axes))
}
