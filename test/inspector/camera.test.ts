import { OrthographicCamera, PerspectiveCamera, Vector3, WebGPUCoordinateSystem } from 'three'
import { describe, expect, test } from 'vitest'
import { CameraProjection } from '../../src/inspector/canvas/camera-projection.js'
import { explanationShapes } from '../../src/inspector/model/explanation.js'
import { Axes } from '../../src/spatial/axes.js'
import { viewProjectionOf } from '../../src/three/index.js'

const canvas = { getBoundingClientRect: () => ({ width: 200, height: 100 }) }

function through(camera, up = 'y') {
  camera.updateProjectionMatrix()
  const projection = new CameraProjection(canvas, viewProjectionOf(camera), up)
  projection.measure()
  return projection
}

/** Two units above the origin, looking along -z. */
function level(camera) {
  camera.position.set(0, 2, 0)
  return camera
}

const near = (x: number, y: number) => ({ x: expect.closeTo(x), y: expect.closeTo(y) })

describe.each([
  ['WebGL', {}],
  ['WebGPU', { coordinateSystem: WebGPUCoordinateSystem }],
  ['reversed', { _reversedDepth: true }],
])('with the depth range of %s', (_, settings) => {
  const perspective = () => level(Object.assign(new PerspectiveCamera(90, 2, 1, 50), settings))
  const orthographic = () => level(Object.assign(new OrthographicCamera(-8, 8, 4, -4, 1, 50), settings))

  test.each(['y', 'z'])('a place lands where three.js puts it, with %s up', (up) => {
    for (const camera of [perspective(), orthographic()]) {
      camera.position.set(9, 8, 7)
      camera.lookAt(0, 0, 0)
      const onScreen = through(camera, up).toScreen({ x: 1, y: 2, height: 3 })
      const { x, y } = (up === 'y' ? new Vector3(1, 3, 2) : new Vector3(1, 2, 3)).project(camera)
      expect(onScreen).toMatchObject(near(100 + 100 * x, 50 - 50 * y))
    }
  })

  test('a place behind the camera is nowhere, and a further one is deeper', () => {
    for (const projection of [through(perspective()), through(orthographic())]) {
      const [behind, close, far] = [5, -5, -6].map((y) => projection.toScreen({ x: 0, y, height: 2 }))
      expect(behind).toBeUndefined()
      expect(far.depth).toBeGreaterThan(close.depth)
    }
  })

  test('a line that goes behind the camera and returns is cut at the near plane', () => {
    const line = [
      { x: -1, y: -4 },
      { x: -1, y: 4 },
      { x: 1, y: 4 },
      { x: 1, y: -4 },
    ]
    const projection = through(perspective())
    const [left, right] = [
      [near(87.5, 75), near(50, 150)],
      [near(150, 150), near(112.5, 75)],
    ]
    expect(projection.lineToScreen(line)).toMatchObject([left, right])
    expect(projection.polygonToScreen(line).slice(0, 4)).toMatchObject([...left, ...right])
    expect([projection.lineToScreen(line.slice(1, 3)), projection.polygonToScreen(line.slice(1, 3))]).toEqual([[], []])
  })

  test('overlays cover the ground under the frustum, within their reach of the camera', () => {
    const sides = (bounds) => Object.values(bounds).map((side) => Math.round(side))
    expect(sides(through(perspective()).bounds(Infinity))).toEqual([-100, -50, 100, -1])
    expect(sides(through(perspective()).bounds(10))).toEqual([-10, -10, 10, -1])
    expect(sides(through(orthographic()).bounds(10))).toEqual([-8, -11, 8, -1])
  })
})

test('a matrix of the wrong kind is refused', () => {
  const projection = new CameraProjection(canvas, () => new PerspectiveCamera().projectionMatrix, 'y')
  expect(() => projection.measure()).toThrow('the result of viewProjection must be a list of 16 numbers')
})

test("a query's items are drawn at their heights", () => {
  const item = { x: 1, y: 2, z: 3, score: 1 }
  const place = { x: 1, y: 3, height: 2 }
  expect(explanationShapes({ kept: [item], dropped: [item] }, new Axes('y'))).toMatchObject([place, place, place])
})
