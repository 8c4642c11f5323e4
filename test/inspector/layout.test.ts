import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Folds } from '../../src/inspector/model/folds.js'
import { childrenOf, layOut, NODE_HEIGHT } from '../../src/inspector/model/graph-layout.js'

/** Each number says how many levels the next node climbs from the last. */
function nodesOf(climbs: number[]) {
  const nodes = [{ parent: -1 }]
  const path = [0]
  for (const climb of climbs) {
    path.length = Math.max(1, path.length - climb)
    path.push(nodes.push({ parent: path.at(-1) }) - 1)
  }
  return nodes
}

test('boxes never overlap, lie right of their parents, and are just the unfolded nodes in order', () => {
  const climbs = fc.array(fc.nat(3), { maxLength: 50, size: 'max' })
  const property = fc.property(climbs, fc.array(fc.nat(50), { maxLength: 4 }), (climbs, folds) => {
    const nodes = nodesOf(climbs)
    const { boxes, width, height } = layOut(childrenOf(nodes), new Set(folds), (id) => 40 + ((id * 97) % 250))
    const isShown = (id) => id === 0 || (!folds.includes(nodes[id].parent) && isShown(nodes[id].parent))
    const overlaps = (a, b) => a !== b && a.x <= b.x && b.x < a.x + a.width && Math.abs(a.y - b.y) < NODE_HEIGHT
    const isLeftOf = (a, b) => a.id !== nodes[b.id].parent || a.x + a.width < b.x
    expect(boxes.map(({ id }) => id)).toEqual([...nodes.keys()].filter(isShown))
    expect(boxes.every((a) => boxes.every((b) => !overlaps(a, b) && isLeftOf(a, b)))).toBe(true)
    expect(boxes.every((box) => box.y >= 0 && box.y + NODE_HEIGHT <= height && box.x + box.width <= width)).toBe(true)
  })
  fc.assert(property, { seed: 8 })
})

test('a small tree opens whole, and one of 5,000 nodes mostly folded', () => {
  expect(new Folds(childrenOf(nodesOf([0, 0, 1, 2, 0]))).nodes.size).toBe(0)
  const children = childrenOf(nodesOf(Array.from({ length: 5000 }, (_, i) => (i % 100 === 0 ? 9 : i % 2))))
  const { length } = layOut(children, new Folds(children).nodes, () => 50).boxes
  expect(length).toBeGreaterThan(50)
  expect(length).toBeLessThanOrEqual(150)
})

test('folds follow the active path until the user changes one', () => {
  const folds = new Folds([[1, 3], [2], [], [4], []])
  const after = (active) => [folds.follow(active), ...folds.nodes]
  expect(after([0, 1, 2])).toEqual([false])
  folds.setAutomatic(true)
  expect([after([0, 1, 2]), after([0, 1]), after([]), after([0, 3, 4])]).toEqual([
    [true, 3],
    [false, 3],
    [true],
    [true, 1],
  ])
  folds.toggle(1)
  expect(after([0, 1, 2])).toEqual([false])
})
