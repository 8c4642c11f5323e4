// Paints the figures, seen from above and facing +x, in units of their radius.
import { CanvasSource, Texture } from 'pixi.js'

/** A figure's radius in texels. */
export const TEXELS = 40
/** How far a texture reaches from its middle, in radii. */
const EXTENT = 1.6
const INK = '#10141a'

type Context = CanvasRenderingContext2D

/** Painted on a canvas, since such a texture survives a lost WebGL context. */
function textureOf(paint: (ctx: Context) => void): Texture {
  const side = 2 * EXTENT * TEXELS
  const resource = Object.assign(document.createElement('canvas'), { width: side, height: side })
  const ctx = resource.getContext('2d')!
  ctx.setTransform(TEXELS, 0, 0, TEXELS, side / 2, side / 2)
  Object.assign(ctx, { lineJoin: 'round', strokeStyle: INK })
  paint(ctx)
  return new Texture({
    source: new CanvasSource({ resource, autoGenerateMipmaps: true }),
    defaultAnchor: { x: 0.5, y: 0.5 },
  })
}

function oval(x: number, y: number, length: number, width = length): Path2D {
  const path = new Path2D()
  path.ellipse(x, y, length, width, 0, 0, 2 * Math.PI)
  return path
}

function fill(ctx: Context, color: string, shape: Path2D | string): void {
  ctx.fillStyle = color
  ctx.fill(new Path2D(shape))
}

function outlined(ctx: Context, color: string, shape: Path2D | string): void {
  ctx.stroke(new Path2D(shape))
  fill(ctx, color, shape)
}

/** `stride` is from -1 to 1, and 0 when it stands. */
export function paintGoblin(color: string, stride: number): Texture {
  const skin = '#a5dc5a'
  return textureOf((ctx) => {
    ctx.lineWidth = 0.2
    for (const side of [-1, 1]) outlined(ctx, '#4a3826', oval(0.6 * stride * side, 0.36 * side, 0.34, 0.2))
    ctx.rotate(0.16 * stride)
    outlined(ctx, '#e6ebf2', 'M0.4 0.6L1.3 0.68L0.4 0.8Z')
    for (const side of [-1, 1]) outlined(ctx, skin, oval(0.36, 0.68 * side, 0.19))
    outlined(ctx, color, oval(-0.2, 0, 0.68, 0.92))
    ctx.rotate(-0.16 * stride)
    ctx.lineWidth = 0.14
    outlined(ctx, skin, 'M0.42 -0.3L-0.18 -0.82L0 -0.2V0.2L-0.18 0.82L0.42 0.3L0.92 0Z')
    fill(ctx, skin, oval(0.26, 0, 0.44))
    for (const side of [-1, 1]) fill(ctx, INK, oval(0.5, 0.19 * side, 0.075))
  })
}

export function paintOgre(color: string, stride: number): Texture {
  const skin = '#d9b38c'
  return textureOf((ctx) => {
    ctx.lineWidth = 0.11
    for (const side of [-1, 1]) outlined(ctx, '#4a3826', oval(0.5 * stride * side, 0.36 * side, 0.36, 0.22))
    ctx.rotate(0.14 * stride)
    outlined(ctx, '#7a5230', 'M0.3 0.64L1 0.36Q1.26 0.36 1.2 0.6Q1.14 0.76 0.98 0.72L0.32 0.76Z')
    for (const side of [-1, 1]) outlined(ctx, skin, oval(0.26, 0.7 * side, 0.36, 0.22))
    outlined(ctx, color, oval(-0.18, 0, 0.72, 0.9))
    fill(ctx, '#00000038', 'M-0.72 -0.58L-0.56 -0.72L0 0.2L-0.16 0.32Z')
    for (const side of [-1, 1]) outlined(ctx, '#66707e', oval(-0.08, 0.7 * side, 0.3, 0.26))
    for (const side of [-1, 1]) fill(ctx, '#d5dbe4', oval(-0.08, 0.72 * side, 0.08))
    ctx.rotate(-0.14 * stride)
    ctx.lineWidth = 0.08
    for (const side of [-1, 1]) outlined(ctx, '#fff6e0', `M0.5 ${0.28 * side}L0.86 ${0.24 * side}L0.56 ${0.1 * side}Z`)
    outlined(ctx, skin, oval(0.28, 0, 0.38))
    for (const side of [-1, 1]) fill(ctx, INK, oval(0.48, 0.14 * side, 0.05))
  })
}

/** `spread` is how far the wings are out, from 0 to 1. */
export function paintBird(spread: number): Texture {
  return textureOf((ctx) => {
    for (const side of [-1, 1]) {
      const span = side * (0.6 + 0.9 * spread)
      fill(ctx, '#ffffff', `M0.35 0Q0.6 ${0.55 * span} -0.45 ${span}Q-0.05 ${0.45 * span} -0.25 0Z`)
    }
    fill(ctx, '#e2e8f0', 'M0.9 0Q0.3 -0.3 -0.5 -0.1L-0.95 -0.26V0.26L-0.5 0.1Q0.3 0.3 0.9 0Z')
  })
}

/** White, to be tinted: a shadow, a ring round the feet, and a badge for a unit that cannot get through. */
export function paintMarks(): Record<'disc' | 'ring' | 'badge', Texture> {
  return {
    disc: textureOf((ctx) => fill(ctx, '#ffffff', oval(0, 0, 1))),
    ring: textureOf((ctx) => {
      fill(ctx, '#ffffff30', oval(0, 0, 1))
      Object.assign(ctx, { strokeStyle: '#ffffff', lineWidth: 0.14 })
      ctx.stroke(oval(0, 0, 1))
    }),
    badge: textureOf((ctx) => {
      ctx.lineWidth = 0.3
      outlined(ctx, '#ffffff', oval(0, 0, 1))
      fill(ctx, '#d92d20', 'M-0.2 -0.7H0.2L0.14 0.2H-0.14Z')
      fill(ctx, '#d92d20', oval(0, 0.55, 0.19))
    }),
  }
}
