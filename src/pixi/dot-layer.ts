import { Buffer, BufferUsage, Color, Geometry, Mesh, type Renderer, Shader } from 'pixi.js'
import type { Layer } from './layer.js'
import type { CrowdLook } from './look.js'
import { ViewCuller } from './view-culler.js'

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

/** 32-bit words per dot: x, y, size and a packed colour. */
const WORDS = 4
const DEFAULT_DOT = 1.5
/** A look with `thin` is sampled down to about one dot per this many square CSS pixels. */
const PIXELS_PER_DOT = 10
const HASH_RANGE = 0x10000
const HASH_MULTIPLIER = 0x9e3779b1

/** A dot for every agent on screen, in one draw call. Needs WebGL. */
export function createDotLayer(looks: readonly CrowdLook[], radius: number, renderer: Renderer): Layer {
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
  const cutoffs = new Int32Array(looks.length)
  const culler = new ViewCuller()

  return {
    view,
    update(crowd, viewpoint) {
      const { position, look } = crowd
      const { x, y } = position
      const { bounds, zoom } = viewpoint
      let widest = 0
      for (let i = 0; i < looks.length; i++) {
        const { scale = 1, dot = DEFAULT_DOT } = looks[i]!
        const width = Math.max(2 * radius * scale * zoom, dot)
        sizes[i] = width * renderer.resolution
        widest = Math.max(widest, width)
      }
      culler.find(crowd, viewpoint, widest / zoom)
      const { entities, count } = culler
      if (floats.length < count * WORDS) {
        floats = new Float32Array(entities.length * WORDS)
        words = new Uint32Array(floats.buffer)
      }
      const maxDots = (bounds.width * bounds.height * zoom * zoom) / PIXELS_PER_DOT
      const thinned = count > maxDots ? (HASH_RANGE * maxDots) / count : HASH_RANGE
      for (let i = 0; i < looks.length; i++) cutoffs[i] = looks[i]!.thin ? thinned : HASH_RANGE

      // The first look fills from the front and the rest from the back, so that the commonest is drawn underneath.
      let front = 0
      let back = floats.length
      for (let i = 0; i < count; i++) {
        const entity = entities[i]!
        const index = look[entity]!
        // Sampling by a hash of the id keeps the same agents on every frame, so the dots do not flicker.
        if (Math.imul(entity, HASH_MULTIPLIER) >>> 16 >= (cutoffs[index] ?? 0)) continue
        const at = index === 0 ? front : back - WORDS
        if (index === 0) front += WORDS
        else back -= WORDS
        floats[at] = x[entity]!
        floats[at + 1] = y[entity]!
        floats[at + 2] = sizes[index]!
        words[at + 3] = colors[index]!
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
