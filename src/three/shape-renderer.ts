import {
  type BufferGeometry,
  Color,
  DoubleSide,
  Group,
  LineBasicMaterial,
  LineSegments,
  type Material,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  Points,
  PointsMaterial,
} from 'three'
import { checkOptions, PicketError } from '../core/errors.js'
import { checkedUp, type Up } from '../spatial/axes.js'
import type { Shape } from '../spatial/shapes.js'
import { checkShapes } from './checks.js'
import { drawNearer } from './depth-bias.js'
import { Label } from './label.js'
import { type Outline, outlineOf, trianglesOf } from './outlines.js'
import { VertexBatch } from './vertex-batch.js'

/** What `createShapeRenderer3D` takes. */
export interface ShapeRenderer3DOptions {
  /** The axis that points up, as the systems were given it. Default `y`. */
  readonly up?: Up
}

/** The scene object for debug shapes. */
export interface ShapeRenderer3D {
  /** Add it to the scene. */
  readonly view: Object3D
  /** Replaces all that it showed. */
  update(shapes: readonly Shape[]): void
  /** Frees its textures and buffers, and takes `view` out of the scene. */
  dispose(): void
}

/** In CSS pixels. */
const POINT_SIZE = 5
/** After the game's own transparent objects. */
const RENDER_ORDER = 1000
const LOOK = { vertexColors: true, transparent: true, depthWrite: false, fog: false, toneMapped: false }

/** Draws the shapes that a system's `shapes()` returns. Lines, points and text keep their size at any distance. */
export function createShapeRenderer3D(options: ShapeRenderer3DOptions = {}): ShapeRenderer3D {
  checkOptions('createShapeRenderer3D', options, ['up'])
  return new BatchedShapes(checkedUp(options.up) ?? 'y')
}

class BatchedShapes implements ShapeRenderer3D {
  readonly view: Object3D = new Group()
  private readonly up: Up
  private readonly fills: VertexBatch
  private readonly lines: VertexBatch
  private readonly points: VertexBatch
  private readonly objects: readonly (Object3D & { geometry: BufferGeometry; material: Material })[]
  private readonly labels: Label[] = []
  private readonly color = new Color()
  private isDisposed = false

  constructor(up: Up) {
    this.up = up
    this.fills = new VertexBatch(up)
    this.lines = new VertexBatch(up)
    this.points = new VertexBatch(up)
    this.objects = [
      new Mesh(this.fills.geometry, new MeshBasicMaterial({ ...LOOK, side: DoubleSide, forceSinglePass: true })),
      new LineSegments(this.lines.geometry, new LineBasicMaterial(LOOK)),
      new Points(this.points.geometry, new PointsMaterial({ ...LOOK, size: POINT_SIZE, sizeAttenuation: false })),
    ]
    for (const [layer, object] of this.objects.entries()) {
      drawNearer(object)
      this.addToView(object, layer)
    }
  }

  update(shapes: readonly Shape[]): void {
    if (this.isDisposed) throw new PicketError('this shape renderer has been disposed')
    checkShapes(shapes)
    const { labels } = this
    let used = 0
    for (const shape of shapes) {
      if (shape.kind !== 'text') this.draw(shape)
      else (labels[used++] ?? this.addLabel()).show(shape, this.up)
    }
    for (const [i, { sprite }] of labels.entries()) sprite.visible = i < used
    for (const batch of [this.fills, this.lines, this.points]) batch.finish()
  }

  dispose(): void {
    this.isDisposed = true
    this.view.removeFromParent().clear()
    for (const label of this.labels.splice(0)) label.dispose()
    for (const { geometry, material } of this.objects) {
      geometry.dispose()
      material.dispose()
    }
  }

  private draw(shape: Exclude<Shape, { kind: 'text' }>): void {
    const { alpha = 1 } = shape
    this.color.setHex(shape.color)
    if (shape.kind === 'point') {
      this.points.add(shape.x, shape.y, shape.height ?? 0, this.color, alpha)
      return
    }
    const outline = shape.kind === 'circle' ? outlineOf(shape) : shape
    if (shape.kind !== 'line' && shape.filled) {
      for (const i of trianglesOf(outline)) this.addCorner(this.fills, outline, i, alpha)
      return
    }
    const count = outline.points.length >> 1
    for (let i = 0; i < (shape.kind === 'line' ? count - 1 : count); i++) {
      this.addCorner(this.lines, outline, i, alpha)
      this.addCorner(this.lines, outline, (i + 1) % count, alpha)
    }
  }

  private addCorner(batch: VertexBatch, { points, heights }: Outline, i: number, alpha: number): void {
    batch.add(points[2 * i]!, points[2 * i + 1]!, heights?.[i] ?? 0, this.color, alpha)
  }

  private addLabel(): Label {
    const label = new Label()
    this.labels.push(label)
    this.addToView(label.sprite, this.objects.length)
    return label
  }

  private addToView(object: Object3D, layer: number): void {
    object.renderOrder = RENDER_ORDER + layer
    // Bounds would have to be measured again on every update.
    object.frustumCulled = false
    // The game's own rays must not hit debug shapes.
    object.raycast = () => {}
    this.view.add(object)
  }
}
