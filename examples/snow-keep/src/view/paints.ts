import { CanvasTexture, MeshLambertMaterial, RepeatWrapping, SRGBColorSpace } from 'three'

export const paint = (color: number, emissive = 0) => new MeshLambertMaterial({ color, emissive })

/** A repeatable stream of numbers from 0 to 1, so that the scenery is the same each time. */
export function randomFrom(seed: number): () => number {
  let state = seed
  return () => {
    state = (state * 16807) % 2147483647
    return state / 2147483647
  }
}

export function textureOf(size: number, draw: (ctx: CanvasRenderingContext2D) => void): CanvasTexture {
  const canvas = Object.assign(document.createElement('canvas'), { width: size, height: size })
  draw(canvas.getContext('2d')!)
  const settings = { colorSpace: SRGBColorSpace, wrapS: RepeatWrapping, wrapT: RepeatWrapping }
  return Object.assign(new CanvasTexture(canvas), settings)
}

/** Courses of bricks or planks in shades of one hue. */
export function masonry(rows: number, columns: number, hue: number, saturation: number, lightness: number) {
  const random = randomFrom(7)
  const [width, height] = [256 / columns, 256 / rows]
  return textureOf(256, (ctx) => {
    ctx.fillStyle = `hsl(${hue} ${saturation}% ${lightness - 13}%)`
    ctx.fillRect(0, 0, 256, 256)
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        ctx.fillStyle = `hsl(${hue} ${saturation}% ${lightness + 8 * random() - 4}%)`
        const left = (column + (row % 2) / 2) * width
        for (const x of [left, left - 256]) ctx.fillRect(x + 1.5, row * height + 1.5, width - 3, height - 3)
      }
    }
  })
}

export function snow(): CanvasTexture {
  const random = randomFrom(3)
  return textureOf(256, (ctx) => {
    ctx.fillStyle = '#eef4fc'
    ctx.fillRect(0, 0, 256, 256)
    for (let i = 0; i < 260; i++) {
      ctx.fillStyle = i % 2 ? '#ffffff70' : '#c9d9f028'
      ctx.beginPath()
      ctx.ellipse(12 + 232 * random(), 6 + 244 * random(), 3 + 9 * random(), 2 + 3 * random(), 0, 0, 7)
      ctx.fill()
    }
  })
}
