import { Buffer, BufferUsage, Color, Geometry, Mesh, type Renderer, Shader } from 'pixi.js'
import type { Layer } from './layer.js'
import type { Look } from './look.js'

const vertex = `
  attribute vec2 aPosition;
  attribute float aSize;
  attribute vec4 aColor;
  uniform mat3 uProjectionMatrix;
  uniform mat3 uWorldTransformMatrix;
  uniform mat3 uTransformMatrix;
  varying vec4 vColor;
  void main() {
    vec3 place = uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * vec3(aPosition, 1.0);
    gl_Position = vec4(place.xy, 0.0, 1.0);
    gl_PointSize = aSize;
    vColor = aColor;
  }`

const fragment = `
  varying vec4 vColor;
  void main() {
    gl_FragColor = vColor * (1.0 - smoothstep(0.3, 0.6, length(gl_PointCoord - 0.5)));
  }`

/** x, y, size and a packed colour. */
const WORDS = 4
const DEFAULT_DOT = 1.5

/** A dot for every agent on screen, in one draw call. Needs WebGL. */
export function createDotLayer(looks: readonly Look[], radius: number, renderer: Renderer): Layer {
  let floats = new Float32Array(WORDS)
  let words = new Uint32Array(floats.buffer)
  const buffer = new Buffer({ data: floats, usage: BufferUsage.VERTEX | BufferUsage.COPY_DST, shrinkToFit: false })
  const stride = WORDS * 4
  const geometry = new Geometry({
    topology: 'point-list',
    attributes: {
      aPosition: { buffer, format: 'float32x2', stride, offset: 0 },
      aSize: { buffer, format: 'float32', stride, offset: 8 },
      aColor: { buffer, format: 'unorm8x4', stride, offset: 12 },
    },
  })
  const shader = Shader.from({ gl: { vertex, fragment, name: 'crowd-dots' } })
  const view = new Mesh({ geometry, shader })
  const colors = Uint32Array.from(looks, ({ color }) => 0xff000000 | new Color(color).toLittleEndianNumber())
  const sizes = new Float32Array(looks.length)

  return {
    view,
    update({ entities, x, y, look }, { bounds, zoom }) {
      if (floats.length < entities.length * WORDS) {
        floats = new Float32Array(entities.length * WORDS)
        words = new Uint32Array(floats.buffer)
      }
      let widest = 0
      for (let i = 0; i < looks.length; i++) {
        const { scale = 1, dot = DEFAULT_DOT } = looks[i]!
        const width = Math.max(2 * radius * scale * zoom, dot)
        sizes[i] = width * renderer.resolution
        widest = Math.max(widest, width)
      }
      const reach = widest / zoom
      const left = bounds.x - reach
      const top = bounds.y - reach
      const right = bounds.x + bounds.width + reach
      const bottom = bounds.y + bounds.height + reach

      // The first look fills from the front and the rest from the back, so that the few are drawn over the many.
      let front = 0
      let back = floats.length
      for (let i = 0; i < entities.length; i++) {
        const entity = entities[i]!
        const px = x[entity]!
        const py = y[entity]!
        // One branch, since each of the four alone is a coin toss in a scattered crowd.
        if ((+(px >= left) & +(px <= right) & +(py >= top) & +(py <= bottom)) === 0) continue
        const index = look[entity]!
        const at = index === 0 ? front : back - WORDS
        if (index === 0) front += WORDS
        else back -= WORDS
        floats[at] = px
        floats[at + 1] = py
        floats[at + 2] = sizes[index] ?? 1
        words[at + 3] = colors[index] ?? 0
      }
      words.copyWithin(front, back)
      const used = front + floats.length - back
      view.visible = used > 0
      if (used === 0) return
      // Pixi draws as many dots as the buffer's array holds.
      if (buffer.data.length === used && buffer.data.buffer === floats.buffer) buffer.update()
      else buffer.data = floats.subarray(0, used)
    },
    destroy() {
      view.destroy()
      geometry.destroy(true)
      shader.destroy()
    },
  }
}
