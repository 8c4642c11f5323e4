// Reads LDtk's entities as spawns, and their lists of points as routes.
import type { Json } from '../../core/data.js'
import { describe } from '../../core/errors.js'
import type { Vec2 } from '../../core/math.js'
import * as is from '../../core/validate.js'
import type { LevelRoute, LevelSpawn } from '../api.js'
import type { LevelFile } from '../level-file.js'
import { COORDINATE, cornersOf, type LayerShape, MAX_OBJECT_PARTS } from '../model.js'
import { nullable, PAIR } from './rules.js'

/** An entity layer's name, offset and grid size. */
interface EntityLayer extends Readonly<Vec2> {
  readonly name: string
  readonly size: number
}

const ENTITY = is.record({
  ...{ __identifier: is.STRING, iid: nullable(is.STRING), __tags: nullable(is.listOf(is.STRING)) },
  ...{ px: PAIR, __pivot: nullable(PAIR), width: nullable(COORDINATE), height: nullable(COORDINATE) },
  fieldInstances: nullable(is.listOf(is.record({ __identifier: is.STRING, __type: is.STRING, __value: is.ANYTHING }))),
})
const CELL = nullable(is.record({ cx: COORDINATE, cy: COORDINATE }))
const CELLS = nullable(is.listOf(CELL))

export class EntityReader {
  readonly spawns: LevelSpawn[] = []
  readonly routes: LevelRoute[] = []
  private readonly file: LevelFile
  private parts = 0

  constructor(file: LevelFile) {
    this.file = file
  }

  /** Collects a layer's spawns and routes, and gives its shapes. */
  readLayer(entities: readonly unknown[], layer: EntityLayer): LayerShape[] {
    this.count(entities.length)
    return entities.map((data, i) => this.read(data, layer, `layer ${describe(layer.name)}: entityInstances[${i}]`))
  }

  private read(data: unknown, layer: EntityLayer, subject: string): LayerShape {
    const { file } = this
    const entity = file.check(ENTITY, data, subject)
    const { __identifier: type, iid: id = '', px, __pivot: pivot = [0, 0], fieldInstances = [] } = entity
    const { width = layer.size, height = layer.size } = entity
    this.count(fieldInstances.length)
    // A point field holds a cell of the entity's layer.
    const centreOf = ({ cx, cy }: { cx: number; cy: number }): { x: number; y: number } => ({
      x: layer.x + (cx + 0.5) * layer.size,
      y: layer.y + (cy + 0.5) * layer.size,
    })
    const lines: { name: string; points: Vec2[] }[] = []
    const fields = fieldInstances.map(({ __identifier: name, __type: kind, __value: value = null }): [string, Json] => {
      if (kind === 'Point') {
        const cell = file.check(CELL, value, `${subject}.${name}`)
        return [name, cell ? centreOf(cell) : null]
      }
      if (kind !== 'Array<Point>') return [name, value as Json]
      if (Array.isArray(value)) this.count(value.length)
      const points = (file.check(CELLS, value, `${subject}.${name}`) ?? []).flatMap((cell) =>
        cell ? centreOf(cell) : [],
      )
      if (points.length > 0) lines.push({ name, points })
      return [name, points]
    })
    const common = { id, type, layer: layer.name, properties: Object.fromEntries(fields) }
    const box = { x: layer.x + px[0] - pivot[0] * width, y: layer.y + px[1] - pivot[1] * height, width, height }
    const centre = { x: box.x + width / 2, y: box.y + height / 2 }
    this.spawns.push({ ...common, name: type, ...centre, width, height, route: lines[0]?.points })
    for (const line of lines) this.routes.push({ ...common, ...line, closed: false })
    return { names: [type, ...(entity.__tags ?? [])], outline: () => ({ points: cornersOf(box), closed: true }) }
  }

  private count(parts: number): void {
    this.parts += parts
    if (this.parts <= MAX_OBJECT_PARTS) return
    this.file.refuse(`it has more than ${MAX_OBJECT_PARTS} entities, points and fields`)
  }
}
