import { isEntityId } from '../core/arrays.js'
import { checkOptions, describe, PicketError } from '../core/errors.js'
import { LastingFault } from '../core/lasting-fault.js'
import type { Vec3 } from '../core/math.js'
import { checkedNumber, checkSeconds, lookUp } from '../core/settings.js'
import type { Up } from '../spatial/axes.js'
import { positionPlane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import { checkFilter, type Shape, type ShapeFilter } from '../spatial/shapes.js'
import { defineSystem, type Owner, type SystemContext, type SystemType, type TickCheck } from '../system/index.js'
import type {
  DamageStimulus,
  NoiseStimulus,
  Perception,
  PerceptionMemory,
  PerceptionOptions,
  ReportedStimulus,
} from './api.js'
import { Awareness } from './awareness.js'
import { CrowdLimit } from './crowd-limit.js'
import { Events } from './events.js'
import { Hearing } from './hearing.js'
import { KeyWriter } from './keys.js'
import { MEMORY, MemoryStore, Perceiver } from './memory-store.js'
import type { PerceptionParts } from './parts.js'
import { checkedProfiles, SIGHT, senseNames } from './profiles.js'
import { RecentDamage } from './recent-damage.js'
import { perceptionShapes } from './shapes.js'
import { Sight } from './sight.js'
import { Stimuli } from './stimuli.js'
import { Tags } from './tags.js'
import { TargetSelector } from './target-selector.js'
import { Teams } from './teams.js'

const Memory = MEMORY

const NO_FACING =
  'a perceiver with a view cone sees nothing, because its facing has been all zeros since addPerceiver. Give it a direction when it spawns, as in facing.x[entity] = 1'

const OPTIONS = [
  ...['position', 'up', 'facing', 'team', 'attitude', 'lineOfSight', 'targetHeight', 'senses', 'profiles', 'keys'],
  ...['sightInterval', 'budget', 'memory', 'muffle', 'crowdLimit', 'onGained', 'onLost', 'onForgotten'],
]
const MAX_MEMORY = 256

/** Perception for a 3D game, whose points have three axes. */
export function createPerception<Name extends string, const Own extends string = never>(
  owner: Owner,
  options: PerceptionOptions<Name, Own, Vec3> & { readonly up: Up },
): Perception<Name, Own, Vec3>
/** Sight, hearing, damage and a game's own senses, for a behavior system's agents or for any entities of a world. */
export function createPerception<Name extends string, const Own extends string = never>(
  owner: Owner,
  options: PerceptionOptions<Name, Own>,
): Perception<Name, Own>
export function createPerception(owner: Owner, options: object): unknown {
  return perceptionSystem.create(owner, options as PerceptionOptions<string, string>)
}

export const perceptionSystem: SystemType<PerceptionSystem, PerceptionOptions<string, string>> = defineSystem(
  'perception',
  {
    creator: 'createPerception',
    create: (context, options) => new PerceptionSystem(context, options),
  },
)

/** Checks every call, so that bad input is refused before anything changes. */
export class PerceptionSystem implements Omit<Perception<string, string>, 'dispose'> {
  private readonly tags = new Tags()
  private readonly context: SystemContext
  private readonly parts: PerceptionParts
  private readonly memories: MemoryStore
  private readonly sight: Sight
  private readonly stimuli: Stimuli
  private readonly selector: TargetSelector
  private readonly events: Events
  private readonly senseNames: readonly string[]
  private readonly senseNumbers: ReadonlyMap<string, number>
  private readonly profileNumbers: ReadonlyMap<string, number>
  private readonly tickCheck: TickCheck
  private readonly noFacing = new LastingFault(NO_FACING, (entity) => {
    const row = this.memories.table.rowOf(entity)
    return row >= 0 && this.sight.cone.lacksFacing(entity, this.memories.sensesOf(row))
  })
  private phase: 'idle' | 'sensing' | 'calling back' = 'idle'

  constructor(context: SystemContext, options: PerceptionOptions<string, string>) {
    checkOptions('createPerception', options, OPTIONS)
    const { memory = 6, keys = {} } = options
    checkedNumber('memory', memory, { integer: true, min: 1, max: MAX_MEMORY })
    const names = senseNames(options.senses)
    const position = positionPlane(options)
    const profiles = checkedProfiles(options.profiles, names, memory, position)
    this.context = context
    this.senseNames = names
    this.senseNumbers = new Map(names.map((name, number) => [name, number]))
    this.profileNumbers = new Map(profiles.map(({ name }, number) => [name, number]))
    context.setting(
      'profiles',
      profiles.map(({ name }) => name),
    )
    context.setting('senses', names)
    context.setting('memory', memory)
    if (position.up) context.setting('up', position.up)
    this.events = new Events(context, names, options)
    const teams = new Teams(options)
    const recentDamage = new RecentDamage(context, position, memory)
    this.memories = new MemoryStore(context, position, profiles, memory, this.events, this.tags, recentDamage.meters)
    this.parts = {
      handles: context.entities,
      position,
      teams,
      memories: this.memories,
      awareness: new Awareness(context, position, this.memories, teams),
      recentDamage,
      crowdLimit: new CrowdLimit(options.crowdLimit, memory),
    }
    this.sight = new Sight(context, this.parts, options)
    this.stimuli = new Stimuli(
      context,
      this.parts,
      this.events,
      this.tags,
      new Hearing(context, this.parts, options.muffle),
    )
    this.selector = new TargetSelector(this.parts, new KeyWriter(context, keys, position, names, profiles))
    this.tickCheck = context.checkTicks('perceivers sense nothing', () => this.memories.table.count > 0)
    const emptyWhen = (key: string | undefined, isEmpty: (row: number) => boolean): void => {
      const { table } = this.memories
      if (key !== undefined) context.emptyWhen(key, (agent) => table.rowOf(agent) >= 0 && isEmpty(table.rowOf(agent)))
    }
    emptyWhen(keys.location, (row) => this.memories.table.data[row * this.memories.width + Perceiver.target] === 0)
    emptyWhen(keys.noise, (row) => this.selector.latestNoise(row) < 0)
    emptyWhen(keys.glimpse, (row) => this.parts.awareness.levelOf(row) === 0)
  }

  addPerceiver(entity: number, profile: string): void {
    const { memories } = this
    this.context.assertUsable()
    this.checkChange('addPerceiver', entity)
    const number = lookUp('profile', profile, this.profileNumbers)
    this.sight.cone.checkRoom(entity, memories.profiles[number]!)
    this.parts.teams.checkRoom(entity)
    const row = memories.table.add(entity)
    if (memories.sensesOf(row).name !== profile) this.selector.forget(row)
    memories.table.data[row * memories.width + Perceiver.profile] = number
    this.noFacing.watch(entity)
  }

  addTarget(entity: number, options?: { readonly height?: number }): void {
    this.context.assertUsable()
    this.checkChange('addTarget', entity)
    this.parts.position.checkRoom(entity)
    this.parts.teams.checkRoom(entity)
    if (options !== undefined) checkOptions('addTarget', options, ['height'])
    this.sight.addTarget(entity, options?.height)
  }

  remove(entity: number): void {
    this.checkChange('remove', entity)
    this.forget(entity)
    this.memories.table.remove(entity)
    this.sight.targets.remove(entity)
  }

  noise(noise: NoiseStimulus): void {
    this.assertNotSensing('noise')
    this.stimuli.noise(noise)
  }

  damage(victim: number, damage: DamageStimulus): void {
    this.checkChange('damage', victim)
    this.stimuli.damage(victim, damage)
  }

  report(sense: string, perceiver: number, stimulus: ReportedStimulus): void {
    this.checkChange('report', perceiver)
    const number = lookUp('sense', sense, this.senseNumbers)
    if (number === SIGHT) throw new PicketError('sight cannot be reported; call addTarget, or add a sense of your own')
    this.stimuli.report(number, perceiver, stimulus)
  }

  tick(dt: number): void {
    this.context.assertUsable()
    checkSeconds('dt', dt)
    this.tickCheck.note(dt)
    if (this.phase !== 'idle') throw new PicketError('perception cannot tick from one of its own callbacks')
    try {
      this.phase = 'sensing'
      this.parts.recentDamage.tick(dt)
      this.stimuli.deliver()
      this.sight.tick(dt)
      if (this.noFacing.count > 0 && !this.context.isReplaying()) this.noFacing.tick(dt)
      this.parts.awareness.tick(dt, this.sight.targets)
      this.selector.tick(dt)
      this.phase = 'calling back'
      this.events.deliver()
    } finally {
      this.phase = 'idle'
    }
  }

  forget(perceiver: number, source?: number | null): void {
    this.checkChange('forget', perceiver)
    if (source !== undefined && source !== null) checkEntity('forget', source)
    const row = this.memories.table.rowOf(perceiver)
    const handle = source === undefined ? undefined : this.context.entities.handleOf(source)
    const isGone = handle === 0 && source !== null
    if (row < 0 || isGone) return
    // Choosing the next target may call the game's functions.
    const { phase } = this
    try {
      this.phase = 'sensing'
      this.selector.forget(row, handle)
    } finally {
      this.phase = phase
    }
  }

  awarenessOf(perceiver: number, target?: number): number {
    const row = this.memories.table.rowOf(perceiver)
    if (target !== undefined) checkEntity('awarenessOf', target)
    const source = target === undefined ? undefined : this.context.entities.handleOf(target)
    return row < 0 || source === 0 ? 0 : this.parts.awareness.levelOf(row, source)
  }

  canSee(perceiver: number, target: number): boolean {
    const row = this.memories.table.rowOf(perceiver)
    return (
      row >= 0 &&
      this.sight.targets.rowOf(target) >= 0 &&
      this.memories.sees(row, this.context.entities.handleOf(target))
    )
  }

  memoriesOf(perceiver: number): PerceptionMemory<string>[] {
    const { memories } = this
    const { data } = memories.table
    const row = memories.table.rowOf(perceiver)
    const list: PerceptionMemory<string>[] = []
    if (row < 0) return list
    const place = new Point()
    for (let at = memories.first(row); at < memories.end(row); at += Memory.width) {
      const source = this.context.entities.entityOf(data[at + Memory.source]!)
      if (source === null && data[at + Memory.source] !== 0) continue
      list.push({
        sense: this.senseNames[data[at + Memory.sense]!]!,
        source,
        position: this.parts.position.toWorld(memories.placeOf(at, place)),
        age: Math.max(0, data[at + Memory.age]!),
        visible: data[at + Memory.visible] === 1,
        strength: data[at + Memory.strength]!,
        tag: this.tags.nameOf(data[at + Memory.tag]!),
      })
    }
    return list
  }

  shapes(filter: ShapeFilter = {}): Shape[] {
    this.assertNotSensing('shapes')
    checkFilter(filter)
    return perceptionShapes(this.parts, this.sight.cone, filter)
  }

  forgetTarget(perceiver: number): void {
    const { table, width } = this.memories
    const row = table.rowOf(perceiver)
    const target = row < 0 ? null : this.context.entities.entityOf(table.data[row * width + Perceiver.target]!)
    if (target !== null) this.forget(perceiver, target)
  }

  private checkChange(call: string, entity: number): void {
    this.assertNotSensing(call)
    checkEntity(call, entity)
  }

  private assertNotSensing(call: string): void {
    if (this.phase === 'sensing')
      throw new PicketError(`${call} cannot be called from lineOfSight or attitude, nor from muffle or targetPolicy`)
  }
}

function checkEntity(call: string, entity: unknown): void {
  if (!isEntityId(entity)) throw new PicketError(`${call} takes an entity id, got ${describe(entity)}`)
}
