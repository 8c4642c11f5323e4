// Checks the options of `buildNavMesh`, and puts their points on the ground's axes.
import { isRecord } from '../../../core/data.js'
import { checkOptions, describe, PicketError } from '../../../core/errors.js'
import type { Vec3 } from '../../../core/math.js'
import { checkedFunction, checkedNumber, refuseSetting } from '../../../core/settings.js'
import { checked, NAME, oneOf } from '../../../core/validate.js'
import { Axes, type Up } from '../../../spatial/axes.js'
import { Point } from '../../../spatial/point.js'
import { LINK_KINDS } from '../../api.js'
import { checkBoolean } from '../../checks.js'
import type { LinkData, Triple, VolumeData } from '../floors/level-data.js'
import { checkedCost } from '../floors/switches.js'
import type { BuildNavMeshOptions, LinkOptions, Volume } from './api.js'

export interface Size {
  readonly radius: number
  readonly height: number
}

export interface BakeSettings {
  readonly up: Up
  readonly step: number
  readonly slope: number
  readonly cellSize: number | undefined
  /** The smallest is first. */
  readonly sizes: readonly Size[]
  readonly volumes: readonly VolumeData[]
  readonly links: readonly LinkData[]
  readonly seeds: readonly Triple[] | undefined
  readonly onProgress: ((share: number) => void) | undefined
}

const OPTIONS = [
  ...['radius', 'height', 'step', 'slope', 'up', 'sizes'],
  ...['doors', 'areas', 'links', 'seeds', 'cellSize', 'onProgress'],
]
/** Steeper floors need more voxels to a step than a walker is high. */
const MAX_SLOPE = 1.3
/** In cells. navcat measures the distance from a wall in one byte. */
const MAX_EROSION = 100

export function checkedSettings(options: BuildNavMeshOptions): BakeSettings {
  checkOptions('buildNavMesh', options, OPTIONS)
  const { up = 'y', doors = {}, areas = {}, links = [], seeds, cellSize } = options
  const axes = new Axes(up)
  const sizes = sizesOf(options)
  const { radius, height } = sizes[0]!
  const settings = {
    up,
    step: checkedNumber('step', options.step ?? height / 4, { min: 0, max: height / 2 }),
    slope: checkedNumber('slope, in radians,', options.slope ?? Math.PI / 4, { min: 0, max: MAX_SLOPE }),
    cellSize:
      cellSize === undefined
        ? undefined
        : checkedNumber('cellSize', cellSize, { min: sizes.at(-1)!.radius / MAX_EROSION, max: 2 * radius }),
    sizes,
    volumes: [...volumesOf(axes, 'areas', areas), ...volumesOf(axes, 'doors', doors)],
    links: listOf('links', links).map((link, i) => linkOf(axes, `links[${i}]`, link)),
    seeds: seeds && listOf('seeds', seeds).map((seed, i) => tripleOf(axes, `seeds[${i}]`, seed)),
    onProgress: checkedFunction('onProgress', options.onProgress),
  }
  if (settings.seeds?.length === 0)
    throw new PicketError('seeds is empty, which would keep no floor; leave it out instead')
  const names = new Set<string | null>()
  for (const { name } of [...settings.volumes, ...settings.links]) {
    if (name !== null && names.has(name)) throw new PicketError(`two doors, areas or links are named ${describe(name)}`)
    names.add(name)
  }
  return settings
}

function sizesOf({ radius, height, sizes = [] }: BuildNavMeshOptions): Size[] {
  const smallest = {
    radius: checkedNumber('radius', radius, { above: 0 }),
    height: checkedNumber('height', height, { above: 0 }),
  }
  const larger = listOf('sizes', sizes).map((size, i) => {
    checkOptions(`sizes[${i}]`, size, ['radius', 'height'])
    return {
      radius: checkedNumber(`sizes[${i}].radius`, size.radius, { above: radius }),
      height: checkedNumber(`sizes[${i}].height`, size.height ?? height, { above: 0 }),
    }
  })
  if (new Set(larger.map((size) => size.radius)).size < larger.length) {
    throw new PicketError('two sizes have the same radius, but a walker is given its size by its radius')
  }
  return [smallest, ...larger.sort((a, b) => a.radius - b.radius)]
}

function volumesOf(
  axes: Axes,
  option: 'areas' | 'doors',
  given: NonNullable<BuildNavMeshOptions['doors']>,
): VolumeData[] {
  if (!isRecord(given)) refuseSetting(option, 'an object, by name', given)
  const isDoor = option === 'doors'
  return Object.entries(given).map(([name, volume]) => {
    const path = `${option}.${name}`
    const shape = isRecord(volume) && 'points' in volume ? ['points'] : ['min', 'max']
    checkOptions(path, volume, [...shape, 'cost', ...(isDoor ? ['blocked'] : [])])
    checkBoolean(`${path}.blocked`, volume.blocked)
    const corners = cornersOf(axes, path, volume)
    const heights = corners.map(([, , height]) => height)
    return {
      name,
      cost: checkedCost(`${path}.cost`, volume.cost ?? 1),
      blocked: volume.blocked ?? false,
      isDoor,
      outline: corners.flatMap((corner) => corner.slice(0, 2)),
      low: Math.min(...heights),
      high: Math.max(...heights),
    }
  })
}

function cornersOf(axes: Axes, path: string, volume: Volume): Triple[] {
  if ('points' in volume) {
    if (listOf(`${path}.points`, volume.points).length < 3)
      refuseSetting(`${path}.points`, 'at least three points', volume.points)
    return volume.points.map((point, i) => tripleOf(axes, `${path}.points[${i}]`, point))
  }
  const [min, max] = [tripleOf(axes, `${path}.min`, volume.min), tripleOf(axes, `${path}.max`, volume.max)]
  return [min, [max[0], min[1], min[2]], max, [min[0], max[1], max[2]]]
}

function linkOf(axes: Axes, path: string, link: LinkOptions): LinkData {
  checkOptions(path, link, ['from', 'to', 'kind', 'oneWay', 'name', 'cost', 'blocked', 'maxRadius'])
  const { kind = 'jump', oneWay = kind === 'drop', name, cost = 1, blocked = false, maxRadius } = link
  checkBoolean(`${path}.oneWay`, oneWay)
  checkBoolean(`${path}.blocked`, blocked)
  if (blocked && name === undefined) throw new PicketError(`${path} is blocked, and needs a name by which to open it`)
  return {
    name: name === undefined ? null : checked(NAME, name, `${path}.name`),
    cost: checkedCost(`${path}.cost`, cost),
    blocked,
    kind: checked(oneOf(LINK_KINDS), kind, `${path}.kind`),
    from: tripleOf(axes, `${path}.from`, link.from),
    to: tripleOf(axes, `${path}.to`, link.to),
    oneWay,
    maxRadius: maxRadius === undefined ? null : checkedNumber(`${path}.maxRadius`, maxRadius, { above: 0 }),
  }
}

function tripleOf(axes: Axes, name: string, given: Readonly<Vec3>): Triple {
  if (![given?.x, given?.y, given?.z].every(Number.isFinite))
    refuseSetting(name, 'a point { x, y, z } of finite numbers', given)
  const { x, y, height } = axes.adopt(given, new Point())
  return [x, y, height]
}

function listOf<T>(name: string, list: readonly T[]): readonly T[] {
  return Array.isArray(list) ? list : refuseSetting(name, 'a list', list)
}
