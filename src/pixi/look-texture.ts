import { CanvasSource, Color, Texture } from 'pixi.js'
import type { CrowdLook } from './look.js'

/** The shape's radius in texels. */
export const TEXELS = 48
/** How far a streak reaches behind the shape, in radii. */
export const TRAIL = 5
const MARGIN = { plain: 1.5, glow: 2.6 }

/** Painted on a canvas, because a generated texture comes back blank after a lost context. */
export function paintLook({ color, shape, trail, glow }: CrowdLook): Texture {
  const margin = glow ? MARGIN.glow : MARGIN.plain
  const behind = trail ? TRAIL : margin
  const canvas = document.createElement('canvas')
  canvas.width = Math.ceil((behind + margin) * TEXELS)
  canvas.height = Math.ceil(2 * margin * TEXELS)
  const ctx = canvas.getContext('2d')!
  ctx.setTransform(TEXELS, 0, 0, TEXELS, behind * TEXELS, canvas.height / 2)

  const rgba = (alpha: number): string => new Color(color).setAlpha(alpha).toRgbaString()
  const fade = (gradient: CanvasGradient, from: number): CanvasGradient => {
    gradient.addColorStop(0, rgba(from))
    gradient.addColorStop(0.5, rgba(from / 3))
    gradient.addColorStop(1, rgba(0))
    return gradient
  }
  if (glow) {
    ctx.fillStyle = fade(ctx.createRadialGradient(0, 0, 0, 0, 0, margin), 0.25)
    ctx.fillRect(-margin, -margin, 2 * margin, 2 * margin)
  }
  if (trail) {
    ctx.fillStyle = fade(ctx.createLinearGradient(0, 0, -TRAIL, 0), 0.55)
    ctx.fill(new Path2D(`M0 -0.7L${-TRAIL} -0.25V0.25L0 0.7Z`))
  }
  const outline = new Path2D(shape)
  ctx.fillStyle = rgba(1)
  ctx.fill(outline)
  // A pale edge keeps overlapping agents apart.
  ctx.strokeStyle = 'rgba(255,255,255,0.4)'
  ctx.lineWidth = 0.12
  ctx.lineJoin = 'round'
  ctx.stroke(outline)

  return new Texture({
    source: new CanvasSource({ resource: canvas, autoGenerateMipmaps: true }),
    defaultAnchor: { x: (behind * TEXELS) / canvas.width, y: 0.5 },
  })
}
