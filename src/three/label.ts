import { CanvasTexture, LinearFilter, Sprite, SpriteMaterial, SRGBColorSpace, Vector4 } from 'three'
import type { Up } from '../spatial/axes.js'
import type { Shape } from '../spatial/shapes.js'

/** In CSS pixels. */
const FONT = 'bold 13px sans-serif'
const HEIGHT = 20
const MARGIN = 3
const MAX_WIDTH = 1000
/** Texels to a CSS pixel. */
const RESOLUTION = 2

/** A line of text that faces the camera, and keeps its size on the screen. */
export class Label {
  readonly sprite: Sprite
  private readonly canvas = document.createElement('canvas')
  private readonly texture = new CanvasTexture(this.canvas)
  private text: string | undefined

  constructor() {
    Object.assign(this.texture, { colorSpace: SRGBColorSpace, minFilter: LinearFilter, generateMipmaps: false })
    const look = { sizeAttenuation: false, depthTest: false, depthWrite: false, fog: false, toneMapped: false }
    const sprite = new Sprite(new SpriteMaterial({ map: this.texture, ...look }))
    const viewport = new Vector4()
    sprite.center.set(0.5, 0)
    sprite.onBeforeRender = (renderer, _scene, camera) => {
      const texel = 2 / (RESOLUTION * renderer.getViewport(viewport).w * camera.projectionMatrix.elements[5]!)
      const { matrixWorld } = sprite
      const [x, y, z] = matrixWorld.elements.slice(12)
      matrixWorld.makeScale(this.canvas.width * texel, this.canvas.height * texel, 1).setPosition(x!, y!, z!)
    }
    this.sprite = sprite
  }

  show({ x, y, height = 0, text, color, alpha = 1 }: Extract<Shape, { kind: 'text' }>, up: Up): void {
    const { sprite } = this
    if (text !== this.text) this.paint(text)
    sprite.material.color.setHex(color)
    sprite.material.opacity = alpha
    if (up === 'y') sprite.position.set(x, height, y)
    else sprite.position.set(x, y, height)
  }

  dispose(): void {
    this.texture.dispose()
    this.sprite.material.dispose()
  }

  /** In white, so that the material colours it without painting it again. */
  private paint(text: string): void {
    const { canvas, texture } = this
    const ctx = canvas.getContext('2d')!
    ctx.font = FONT
    const textWidth = Math.min(MAX_WIDTH, Math.ceil(ctx.measureText(text).width))
    const width = RESOLUTION * (textWidth + 2 * MARGIN)
    // A texture cannot change its size once it is on the GPU.
    if (width !== canvas.width) texture.dispose()
    canvas.width = width
    canvas.height = RESOLUTION * HEIGHT
    ctx.scale(RESOLUTION, RESOLUTION)
    Object.assign(ctx, { font: FONT, textBaseline: 'middle', lineWidth: 3, lineJoin: 'round', fillStyle: '#fff' })
    ctx.strokeText(text, MARGIN, HEIGHT / 2, MAX_WIDTH)
    ctx.fillText(text, MARGIN, HEIGHT / 2, MAX_WIDTH)
    texture.needsUpdate = true
    this.text = text
  }
}
