import { PicketError } from '../../../core/errors.js'
import { Axes } from '../../../spatial/axes.js'
import { GuardedMap } from '../../nav-map.js'
import type { MapSet } from '../../path-map.js'
import type { FloorMaps } from '../floors/floor-maps.js'
import type { BakedNavMesh } from './api.js'

/** What a game holds of a 3D navmesh. */
export class BakedMap extends GuardedMap implements BakedNavMesh {
  readonly maps: FloorMaps

  constructor(maps: FloorMaps) {
    super(maps, new Axes(maps.level.up))
    this.maps = maps
  }

  override mapsFor({ up }: Axes): MapSet {
    if (up === this.axes.up) return this.maps
    const needs = `the option up: "${this.axes.up}"`
    throw new PicketError(
      up
        ? `the navmesh was built with ${needs}, but this system has "${up}"`
        : `a 3D navmesh needs ${needs}, and the columns { x, y, z }`,
    )
  }

  setBlocked(name: string, blocked: boolean): void {
    this.maps.switches.setBlocked(name, blocked)
  }

  isBlocked(name: string): boolean {
    return this.maps.switches.find(name).blocked
  }

  setCost(name: string, cost: number): void {
    this.maps.switches.setCost(name, cost)
  }

  costOf(name: string): number {
    return this.maps.switches.find(name).cost
  }
}
