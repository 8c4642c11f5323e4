// Reads the objects of a map, with what they take from their templates and tiles.
import { describe } from '../../core/errors.js'
import type { Vec2 } from '../../core/math.js'
import * as is from '../../core/validate.js'
import type { LevelObject, LevelRoute, LevelSpawn } from '../api.js'
import { type LevelFile, needsReadFile } from '../level-file.js'
import { COORDINATE, type LayerShape, MAX_OBJECT_PARTS } from '../model.js'
import { centreOf, type Geometry, hasOutline, outlineOf } from './geometry.js'
import type { Projection } from './projection.js'
import { costOf, namesOf, PROPERTIES, type Property, propertiesByName } from './properties.js'
import { Tilesets } from './tilesets.js'
import { dataOf } from './tmx.js'

interface TiledObject extends Geometry {
  readonly id?: number
  readonly name?: string
  readonly type?: string
  /** Tiled 1.9 writes the type under this name. */
  readonly class?: string
  readonly template?: string
  readonly properties?: Property[]
}

interface Template {
  readonly object: TiledObject
  readonly tilesets: Tilesets
}

const NUMBER = is.optional(COORDINATE)
const TEXT = is.optional(is.STRING)
const FLAG = is.optional(is.BOOLEAN)
const POINTS = is.optional(is.listOf(is.record<Vec2>({ x: COORDINATE, y: COORDINATE })))
const OBJECT = is.record<TiledObject>({
  ...{ id: NUMBER, name: TEXT, type: TEXT, class: TEXT, template: TEXT, properties: PROPERTIES },
  ...{ x: NUMBER, y: NUMBER, width: NUMBER, height: NUMBER, rotation: NUMBER },
  ...{ point: FLAG, ellipse: FLAG, capsule: FLAG, text: is.ANYTHING, polygon: POINTS, polyline: POINTS },
  gid: is.optional(is.number({ integer: true, min: 0, max: 2 ** 32 - 1 })),
})
const TEMPLATE = is.record({ object: OBJECT, tileset: is.ANYTHING })

export class ObjectReader {
  readonly routes: LevelRoute[] = []
  /** Each with the ids that its properties refer to. */
  private readonly placed: { readonly spawn: Omit<LevelSpawn, 'route'>; readonly links: unknown[] }[] = []
  /** Every line and polygon, with a name or without. */
  private readonly linesById = new Map<unknown, LevelRoute['points']>()
  private readonly templates = new Map<LevelFile, Template>()
  private readonly file: LevelFile
  private readonly tilesets: Tilesets
  private readonly projection: Projection
  private readonly costProperty: string
  private parts = 0

  constructor(file: LevelFile, tilesets: Tilesets, projection: Projection, costProperty: string) {
    this.file = file
    this.tilesets = tilesets
    this.projection = projection
    this.costProperty = costProperty
  }

  /** Collects a layer's spawns and routes, and gives its shapes. */
  readLayer(objects: readonly unknown[], layer: string, offset: Readonly<Vec2>): LayerShape[] {
    this.count(objects.length)
    return objects.flatMap((data, i) => {
      // Counted before they are checked, which takes far longer.
      const { polyline, polygon, properties } = Object(data) as Record<string, unknown>
      for (const list of [polyline, polygon, properties]) if (Array.isArray(list)) this.count(list.length)
      const subject = `layer ${describe(layer)}: objects[${i}]`
      return this.read(this.file.check(OBJECT, data, subject), layer, offset) ?? []
    })
  }

  /** Call it after the last layer, since a property can refer to an object in any. */
  spawns(): LevelSpawn[] {
    return this.placed.map(({ spawn, links }) => ({
      ...spawn,
      route: links.map((id) => this.linesById.get(id)).find(Boolean),
    }))
  }

  private read(instance: TiledObject, layer: string, offset: Readonly<Vec2>): LayerShape | undefined {
    const { file, projection, costProperty } = this
    const template = this.templateOf(instance)
    const object = { ...template?.object, ...instance }
    const tilesets = template && instance.gid === undefined ? template.tilesets : this.tilesets
    const { tileset, tile } = object.gid ? tilesets.find(object.gid) : {}
    const list = [tile, template?.object, instance].flatMap((source) => source?.properties ?? [])
    const line = object.polyline ?? object.polygon
    // What is inherited counts for each object, since each gets a copy.
    const inherited = [tile?.properties, template?.object.properties, template && line]
    for (const parts of inherited) this.count(parts?.length ?? 0)
    const { id = 0, name = '' } = object
    const type = object.type || object.class || tile?.type || tile?.class || ''
    const common: LevelObject = { id, name, type, layer, properties: propertiesByName(list) }
    const placement = { object, tileset, offset, projection }
    const unreadTemplate = template ? undefined : instance.template

    // Shapes without a name or class are mostly scenery or collision.
    const isNamed = name !== '' || type !== ''
    if (line?.length) {
      const { points, closed } = outlineOf(placement)
      if (id) this.linesById.set(id, points)
      if (isNamed || !closed) this.routes.push({ ...common, points, closed })
    } else if (!line && (isNamed || unreadTemplate || !(object.text || hasOutline(placement)))) {
      const current = new Map(list.map((property) => [property.name, property]))
      const links = [...current.values()].filter(({ type }) => type === 'object').map(({ value }) => value)
      this.placed.push({ spawn: { ...common, ...centreOf(placement) }, links })
    }

    const names = namesOf(common.properties, name, type)
    if (unreadTemplate) return { names, outline: () => file.refuse(needsReadFile('template', unreadTemplate)) }
    if (!hasOutline(placement)) return undefined
    // On a line or a tile object, such a property is more likely a price.
    const isArea = !object.gid && !object.polyline
    const owner = `object ${id} in the layer ${describe(layer)}`
    const cost = isArea ? costOf(common.properties, costProperty, owner, file) : undefined
    return { names, cost, outline: () => outlineOf(placement) }
  }

  private templateOf({ template: reference }: TiledObject): Template | undefined {
    if (!reference) return undefined
    const file = this.file.openLinked(reference)
    if (!file) {
      this.file.warn(`${needsReadFile('template', reference)}. Without it, its objects lack their names and shapes`)
      return undefined
    }
    if (!this.templates.has(file)) {
      const { object, tileset } = file.check(TEMPLATE, dataOf(file), 'template')
      this.templates.set(file, { object, tilesets: new Tilesets(tileset ? [tileset] : [], file) })
    }
    return this.templates.get(file)
  }

  private count(parts: number): void {
    this.parts += parts
    if (this.parts > MAX_OBJECT_PARTS)
      this.file.refuse(`it has more than ${MAX_OBJECT_PARTS} objects, points and properties`)
  }
}
