import type { Copier } from '../../../core/copier.js'
import { isRecord, type Json } from '../../../core/data.js'
import { describe, PicketError } from '../../../core/errors.js'
import { mix } from '../../../core/random.js'
import { lookUp, refuseSetting } from '../../../core/settings.js'
import type { Bounds } from '../../../spatial/shapes.js'
import { isCost, refuseCost } from '../../cell-costs.js'
import type { MapChanges } from '../../path-map.js'
import { boundsOf } from '../polygons.js'
import type { LinkData, SwitchData, VolumeData } from './level-data.js'

/** The state of one door, area or link. */
interface Switch {
  readonly name: string | null
  readonly canShut: boolean
  readonly bounds: Bounds
  cost: number
  blocked: boolean
  /** The versions at which it last changed, and last opened or became cheaper. */
  changedAt: number
  easedAt: number
}

export function checkedCost(name: string, cost: number): number {
  return isCost(cost) ? cost : refuseCost(name, cost, 'a door for floor')
}

interface SwitchesCopy {
  version: number
  /** A shut one's cost is negative. */
  readonly costs: Float64Array
  readonly words: Int32Array
}

/** What a game changes on a 3D navmesh at run time. The meshes of all sizes follow it. */
export class Switches {
  version = 0
  readonly volumes: readonly Switch[]
  readonly links: readonly Switch[]
  private readonly named = new Map<string, Switch>()
  private readonly all: readonly Switch[]

  constructor(volumes: readonly VolumeData[], links: readonly LinkData[]) {
    const make = (
      { name, cost, blocked }: VolumeData | LinkData,
      canShut: boolean,
      points: readonly number[],
    ): Switch => {
      const made = { name, canShut, bounds: boundsOf(points), cost, blocked, changedAt: 0, easedAt: 0 }
      if (name !== null) this.named.set(name, made)
      return made
    }
    this.volumes = volumes.map((volume) => make(volume, volume.isDoor, volume.outline))
    this.links = links.map((link) => make(link, true, [...link.from.slice(0, 2), ...link.to.slice(0, 2)]))
    this.all = [...this.named.values()]
  }

  find(name: string): Switch {
    return lookUp('door, area or link', name, this.named)
  }

  setBlocked(name: string, blocked: boolean): void {
    const found = this.find(name)
    if (typeof blocked !== 'boolean') refuseSetting('blocked', 'true or false', blocked)
    if (!found.canShut) throw new PicketError(`${describe(name)} is an area, which cannot shut; list it in "doors"`)
    this.change(found, blocked, found.cost)
  }

  setCost(name: string, cost: number): void {
    const found = this.find(name)
    this.change(found, found.blocked, checkedCost(`the cost of ${describe(name)}`, cost))
  }

  watch(): (changes?: MapChanges) => void {
    let seen = this.version
    return (changes) => {
      if (!changes) seen = this.version
      if (!changes || seen === this.version) return
      for (const { bounds, changedAt, easedAt } of this.named.values()) {
        if (changedAt <= seen) continue
        if (easedAt > seen) changes.isEased = 1
        changes.left = Math.min(changes.left, bounds.left)
        changes.top = Math.min(changes.top, bounds.top)
        changes.right = Math.max(changes.right, bounds.right)
        changes.bottom = Math.max(changes.bottom, bounds.bottom)
      }
      seen = this.version
    }
  }

  /** A snapshot holds no polygons, so it outlives a mesh that is built again. Walkers know links by their order. */
  save(): Json {
    const named = [...this.named].map(([name, { blocked, cost }]) => ({ name, blocked, cost }))
    return { links: this.links.length, named: named.sort((a, b) => (a.name < b.name ? -1 : 1)) }
  }

  load(data: Json): () => void {
    if (!(isRecord(data) && Array.isArray(data.named))) throw new PicketError('it was not made on a 3D navmesh')
    const saved = data.named as unknown as readonly SwitchData[]
    const isSame = data.links === this.links.length && saved.length === this.named.size
    if (!(isSame && saved.every((one) => this.named.has(one?.name as string)))) {
      throw new PicketError('it was made on a navmesh with other doors, areas or links')
    }
    if (!saved.every(({ blocked, cost }) => typeof blocked === 'boolean' && isCost(cost))) {
      throw new PicketError("its navmesh's doors and costs cannot be read")
    }
    return () => {
      for (const { name, blocked, cost } of saved) this.change(this.named.get(name!)!, blocked, cost)
    }
  }

  readonly copier: Copier<SwitchesCopy> = {
    save: (into = this.createCopy()) => {
      const { all } = this
      if (into.version === this.version) return into
      for (let i = 0; i < all.length; i++) into.costs[i] = all[i]!.blocked ? -all[i]!.cost : all[i]!.cost
      into.version = this.version
      return into
    },
    load: ({ version, costs }) => {
      const { all } = this
      if (version === this.version) return
      for (let i = 0; i < all.length; i++) {
        const isSame = costs[i] === (all[i]!.blocked ? -all[i]!.cost : all[i]!.cost)
        if (!isSame) this.change(all[i]!, costs[i]! < 0, Math.abs(costs[i]!))
      }
    },
    hash({ words }) {
      let hash = 0
      for (let i = 0; i < words.length; i++) hash = mix((hash + words[i]! + 1) | 0)
      return hash
    },
  }

  private createCopy(): SwitchesCopy {
    const costs = new Float64Array(this.all.length)
    return { version: -1, costs, words: new Int32Array(costs.buffer) }
  }

  private change(one: Switch, blocked: boolean, cost: number): void {
    if (one.blocked === blocked && one.cost === cost) return
    one.changedAt = ++this.version
    if ((one.blocked && !blocked) || cost < one.cost) one.easedAt = this.version
    one.blocked = blocked
    one.cost = cost
  }
}
