import { Raycaster, Triangle, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { PicketError } from '../../src/index.js'
import { createShapeRenderer3D, viewProjectionOf } from '../../src/three/index.js'

const color = 0xffffff

function drawn(shapes, options = {}) {
  const renderer = createShapeRenderer3D(options)
  renderer.update(shapes)
  const [fills, lines, points] = renderer.view.children
  return { renderer, fills, lines, points }
}

function verticesOf({ geometry }): Vector3[] {
  const { position } = geometry.attributes
  return Array.from({ length: geometry.drawRange.count }, (_, i) => new Vector3().fromBufferAttribute(position, i))
}

test.each([
  ['y', new Vector3(1, 3, 2)],
  ['z', new Vector3(1, 2, 3)],
])('with %s up, a height goes on that axis', (up, expected) => {
  expect(verticesOf(drawn([{ kind: 'point', x: 1, y: 2, height: 3, color }], { up }).points)).toEqual([expected])
})

test('a polygon is closed, and a line is not', () => {
  const points = [0, 0, 1, 0, 1, 1]
  const segments = (kind: string) => verticesOf(drawn([{ kind, points, color }]).lines).length / 2
  expect([segments('line'), segments('polygon')]).toEqual([2, 3])
})

test.each([
  ['lies flat', { points: [2, 1, 1, 1, 1, 2, 0, 2, 0, 0, 2, 0] }],
  ['stands upright', { points: [2, 0, 1, 0, 1, 0, 0, 0, 0, 0, 2, 0], heights: [1, 1, 2, 2, 0, 0] }],
])('a concave polygon that %s is filled exactly', (_, outline) => {
  const corners = verticesOf(drawn([{ kind: 'polygon', ...outline, filled: true, color }]).fills)
  let area = 0
  while (corners.length > 0) area += new Triangle(...corners.splice(0, 3)).getArea()
  expect(area).toBe(3)
})

test('buffers keep what they held as they grow, and are then reused', () => {
  const row = (length: number) => Array.from({ length }, (_, x) => ({ kind: 'point', x, y: 0, color }))
  const { renderer, points } = drawn(row(1000))
  expect(verticesOf(points).map(({ x }) => x)).toEqual(row(1000).map(({ x }) => x))
  const { position } = points.geometry.attributes
  renderer.update(row(3))
  expect(verticesOf(points)).toHaveLength(3)
  expect(points.geometry.attributes.position).toBe(position)
})

test("the game's rays pass through shapes", () => {
  const { renderer, fills } = drawn([{ kind: 'circle', x: 0, y: 0, radius: 5, filled: true, color }])
  fills.geometry.computeBoundingSphere()
  expect(new Raycaster(new Vector3(1, 5, 1), new Vector3(0, -1, 0)).intersectObject(renderer.view)).toEqual([])
})

test.each([
  [() => createShapeRenderer3D({ upp: 'y' }), 'did you mean "up"'],
  [() => createShapeRenderer3D({ up: 'x' }), 'up must be "y" or "z"'],
  [() => drawn(undefined), 'shapes must be a list'],
  [() => drawn([{ kind: 'box' }]), 'shapes[0].kind must be one of line'],
  [() => drawn([{ kind: 'line', points: [0, 0, 1, 1], heights: [0], color }]), 'shapes[0].heights must be a list of 2'],
  [() => viewProjectionOf({}), 'camera must be a camera of three.js'],
])('bad input is refused: %#', (call, message) => {
  expect(call).toThrow(PicketError)
  expect(call).toThrow(message)
})
