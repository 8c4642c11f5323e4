import { describe, PicketError } from '../core/errors.js'
import type { Vec2, Vec3 } from '../core/math.js'
import { checkedNumber, refuseSetting } from '../core/settings.js'
import type { SystemKey } from '../system/index.js'
import { checkPoint, isPoint, type Point } from './point.js'

/** The axis that points up in a 3D game. */
export type Up = 'y' | 'z'

/** A point as a game gives it: `{ x, y }`, or `{ x, y, z }`, which a system with `up` needs. */
export type WorldPoint = Readonly<Vec2> | Readonly<Vec3>

export type KeyColumn = SystemKey['columns'][number]
/** A vector key's columns for a point's x and y, and in 3D its height. */
export type KeyColumns = readonly [KeyColumn, KeyColumn, KeyColumn?]

export function checkedUp(up: Up | undefined): Up | undefined {
  return up === undefined || up === 'y' || up === 'z' ? up : refuseSetting('up', '"y" or "z"', up)
}

/** An option that raises a point above an entity's position, such as `eyeHeight`. Default 0. */
export function checkedHeight({ up }: Axes, name: string, height: number | undefined): number {
  if (height === undefined) return 0
  if (up === undefined) throw new PicketError(`${name} is for 3D games, and needs the option "up"`)
  return checkedNumber(name, height)
}

/** Converts between a game's points and ours, whose x and y lie on the ground and whose height is apart. */
export class Axes {
  /** Undefined in a flat game, where every height is 0. */
  readonly up: Up | undefined
  /** For a height among declared state. A flat game's snapshots leave it out. */
  readonly heightField: 'number' | 'scratch'
  /** Whether the ground's second axis is the game's z. */
  readonly usesZ: boolean

  constructor(up: Up | undefined, usesZ: boolean = up === 'y') {
    this.up = checkedUp(up)
    this.heightField = up ? 'number' : 'scratch'
    this.usesZ = usesZ
  }

  /** Accepts NaN, which stands for no position. A missing axis is a mistake. */
  check(name: string, point: WorldPoint): void {
    if (this.up === undefined) checkPoint(name, point)
    else if (!isPoint3(point as Vec3)) {
      const got = isPoint(point) ? 'one without z' : describe(point)
      throw new PicketError(`${name} must be a point { x, y, z }, since "up" is given; got ${got}`)
    }
  }

  /** Copies a point that has been checked. A flat game on `{ x, z }` may call the second axis y, or give all three. */
  adopt(point: WorldPoint, into: Point): Point {
    const given = point as Vec3
    into.x = given.x
    into.y = this.usesZ && typeof given.z === 'number' ? given.z : given.y
    into.height = this.up === undefined ? 0 : this.usesZ ? given.y : given.z
    return into
  }

  /** `check`, and then `adopt`. */
  take(name: string, point: WorldPoint, into: Point): Point {
    this.check(name, point)
    return this.adopt(point, into)
  }

  /** Writes one of our points to a game's. A flat game gets x and y, whatever its columns are called. */
  export<P extends Vec2>(point: Point, into: P): P {
    const whole = into as Vec2 as Vec3
    whole.x = point.x
    whole.y = this.up === 'y' ? point.height : point.y
    if (this.up !== undefined) whole.z = this.usesZ ? point.y : point.height
    return into
  }

  /** A new point for a game to keep. */
  toWorld(point: Point): Vec2 {
    return this.export(point, { x: 0, y: 0 })
  }

  /** The columns of a vector key, if it has the axes that are needed. */
  columnsOf({ axes = [], columns }: SystemKey): KeyColumns | undefined {
    const second = axes.includes('z') && (this.usesZ || !axes.includes('y')) ? 'z' : 'y'
    const [x, y, height] = ['x', second, this.up].map((axis) => columns[axes.indexOf(axis as string)])
    if (this.up === undefined) return x && y && [x, y]
    return x && y && height && y !== height ? [x, y, height] : undefined
  }

  /** Completes "a vector with …", for a key that `columnsOf` has refused. */
  get neededAxes(): string {
    return this.up ? 'x, y and z, such as key.vec3(), since "up" is given' : 'x and y or z'
  }
}

function isPoint3(point: Readonly<Vec3> | undefined): boolean {
  if (point === undefined || point === null) return false
  return typeof point.x === 'number' && typeof point.y === 'number' && typeof point.z === 'number'
}
