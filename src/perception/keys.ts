import { checkOptions, describe, PicketError } from '../core/errors.js'
import type { KeyColumn, KeyColumns } from '../spatial/axes.js'
import type { Plane } from '../spatial/plane.js'
import type { SystemAgents, SystemContext, SystemKey } from '../system/index.js'
import type { PerceptionKeys } from './api.js'
import { MEMORY } from './memory-store.js'
import { METER } from './meters.js'
import type { PerceptionParts } from './parts.js'
import type { Senses } from './profiles.js'

const Memory = MEMORY
const Meter = METER

const KINDS = {
  target: 'entity',
  location: 'vector',
  visible: 'boolean',
  sense: 'enum',
  noise: 'vector',
  heard: 'boolean',
  awareness: 'number',
  glimpse: 'vector',
} as const

type Setting = keyof typeof KINDS

/** Writes what a perceiver knows to the blackboard. Observers compare copies, so writing an equal value wakes nobody. */
export class KeyWriter {
  readonly writesAwareness: boolean
  private readonly agents: SystemAgents
  private readonly target: KeyColumn | undefined
  private readonly location: KeyColumns | undefined
  private readonly visible: KeyColumn | undefined
  private readonly sense: KeyColumn | undefined
  private readonly noise: KeyColumns | undefined
  private readonly heard: KeyColumn | undefined
  private readonly awareness: KeyColumn | undefined
  private readonly glimpse: KeyColumns | undefined
  private readonly hasHeights: boolean
  /** By sense: its index among the enum's names. */
  private readonly senseOptions: readonly number[]

  constructor(
    context: SystemContext,
    names: PerceptionKeys,
    plane: Plane,
    senses: readonly string[],
    profiles: readonly Senses[],
  ) {
    const keys = claimKeys(context, names)
    const columnsOf = (setting: Setting): KeyColumns | undefined => {
      const key = keys.get(setting)
      const columns = key && plane.columnsOf(key)
      if (key && !columns)
        throw new PicketError(`keys.${setting}: key "${key.name}" needs the axes ${plane.neededAxes}`)
      return columns
    }
    this.agents = context.agents
    this.target = keys.get('target')?.columns[0]
    this.location = columnsOf('location')
    this.visible = keys.get('visible')?.columns[0]
    this.sense = keys.get('sense')?.columns[0]
    this.noise = columnsOf('noise')
    this.heard = keys.get('heard')?.columns[0]
    this.awareness = fractionsOf(keys.get('awareness'))
    this.glimpse = columnsOf('glimpse')
    this.writesAwareness = keys.has('awareness') || keys.has('glimpse')
    this.hasHeights = plane.up !== undefined
    this.senseOptions = this.sense ? optionsFor(keys.get('sense')!, senses, profiles) : []
  }

  /** `located` and `latestNoise` are memories in `data`, or -1. The first gives the target's position. */
  write(entity: number, data: Float64Array, located: number, isVisible: boolean, latestNoise: number): void {
    if (!this.agents.has(entity)) return
    const { target, location, visible, sense, noise, heard } = this
    if (target !== undefined) target.array[entity] = located < 0 ? 0 : data[located + Memory.source]!
    if (location !== undefined) {
      location[0].array[entity] = located < 0 ? 0 : data[located + Memory.x]!
      location[1].array[entity] = located < 0 ? 0 : data[located + Memory.y]!
    }
    if (visible !== undefined) visible.array[entity] = isVisible ? 1 : 0
    if (sense !== undefined)
      sense.array[entity] = located < 0 ? 0 : this.senseOptions[data[located + Memory.sense]! | 0]!
    if (noise !== undefined) {
      noise[0].array[entity] = latestNoise < 0 ? 0 : data[latestNoise + Memory.x]!
      noise[1].array[entity] = latestNoise < 0 ? 0 : data[latestNoise + Memory.y]!
    }
    if (heard !== undefined) heard.array[entity] = latestNoise < 0 ? 0 : 1
    if (this.hasHeights) this.writeHeights(entity, data, located, latestNoise)
    if (this.writesAwareness) this.clearAwareness(entity)
  }

  private clearAwareness(entity: number): void {
    const { awareness, glimpse } = this
    if (awareness !== undefined) awareness.array[entity] = 0
    if (glimpse !== undefined) for (let axis = 0; axis < glimpse.length; axis++) glimpse[axis]!.array[entity] = 0
  }

  /** After `write`, for a perceiver that has a memory or a meter. */
  writeAwareness(row: number, { memories, awareness }: PerceptionParts): void {
    const entity = memories.table.entities[row]!
    if (!this.agents.has(entity)) return
    const seen = memories.firstVisible(row)
    const meter = seen < 0 ? awareness.highest(entity) : -1
    const { data } = seen < 0 ? awareness.meters.table : memories.table
    if (this.awareness !== undefined)
      this.awareness.array[entity] = seen >= 0 ? 1 : meter < 0 ? 0 : data[meter + Meter.level]!
    if (this.glimpse === undefined) return
    // Both kinds of row hold x, y and height in that order.
    const place = seen >= 0 ? seen + Memory.x : meter >= 0 ? meter + Meter.x : -1
    for (let axis = 0; axis < this.glimpse.length; axis++)
      this.glimpse[axis]!.array[entity] = place < 0 ? 0 : data[place + axis]!
  }

  /** Kept apart, so that `write` stays small enough for V8 to inline. */
  private writeHeights(entity: number, data: Float64Array, located: number, latestNoise: number): void {
    const { location, noise } = this
    if (location !== undefined) location[2]!.array[entity] = located < 0 ? 0 : data[located + Memory.height]!
    if (noise !== undefined) noise[2]!.array[entity] = latestNoise < 0 ? 0 : data[latestNoise + Memory.height]!
  }
}

function claimKeys(context: SystemContext, names: PerceptionKeys): Map<Setting, SystemKey> {
  checkOptions('keys', names, Object.keys(KINDS))
  const given = (Object.keys(names) as Setting[]).filter((setting) => names[setting] !== undefined)
  return new Map(
    given.map((setting) => [setting, context.claimKey(names[setting]!, KINDS[setting], `keys.${setting}`)]),
  )
}

function fractionsOf(key: SystemKey | undefined): KeyColumn | undefined {
  if (key === undefined) return undefined
  const { array } = key.columns[0]!
  if (ArrayBuffer.isView(array) && !(array instanceof Float32Array || array instanceof Float64Array)) {
    throw new PicketError(`keys.awareness: key "${key.name}" must hold fractions, as key.f32() does`)
  }
  return key.columns[0]
}

function optionsFor({ name, options }: SystemKey, senses: readonly string[], profiles: readonly Senses[]): number[] {
  const indexes = senses.map((sense) => options!.indexOf(sense))
  const needed = senses.filter((_, sense) => profiles.some((profile) => profile.has(sense)))
  if (needed.every((sense) => options!.indexOf(sense) > 0)) return indexes
  throw new PicketError(
    `keys.sense: key "${name}" needs a first name that means none, and then ${needed.map(describe).join(', ')}`,
  )
}
