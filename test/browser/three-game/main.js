// A grey floor, with agent 2 four units above agent 1. `?orthographic` picks the camera.
import * as THREE from 'three'
import * as p from '../../../src/engine.ts'
import { mountInspector } from '../../../src/inspector/index.ts'
import { createShapeRenderer3D, viewProjectionOf } from '../../../src/three/index.ts'

const [WIDTH, HEIGHT] = [400, 240]
const canvas = document.querySelector('canvas')
const renderer = new THREE.WebGLRenderer({ canvas })
renderer.setSize(WIDTH, HEIGHT)
const camera = location.search.includes('orthographic')
  ? new THREE.OrthographicCamera(-10, 10, 6, -6, 0.1, 1000)
  : new THREE.PerspectiveCamera(60, WIDTH / HEIGHT, 0.1, 1000)
const debug = createShapeRenderer3D()
const floor = new THREE.PlaneGeometry(300, 300, 7, 7).rotateX(-Math.PI / 2)
const scene = new THREE.Scene().add(new THREE.Mesh(floor, new THREE.MeshBasicMaterial({ color: 0x404040 })), debug.view)

const behavior = p.createBehaviorEngine({ backend: 'interpreted', blackboard: { position: p.key.vec3() } })
const guard = p.action('Guard', { params: { post: p.param.vec2() }, tick: () => p.Status.Running })
const tree = p.defineTree('guard', guard({ post: { x: 1, y: 2, z: 3 } }))
behavior.attach(1, tree, { position: { x: 0, y: 0, z: 0 } })
behavior.attach(2, tree, { position: { x: 0, y: 4, z: 0 } })

const overlay = []
const inspector = mountInspector(behavior, {
  canvas,
  up: 'y',
  viewProjection: viewProjectionOf(camera),
  overlays: { navigation: () => overlay },
})

function look(from, at) {
  camera.position.set(...from)
  camera.lookAt(...at)
  renderer.render(scene, camera)
}

function draw(shapes) {
  debug.update(shapes)
  renderer.render(scene, camera)
}

function pixelOf(point) {
  const { x, y } = new THREE.Vector3(...point).project(camera)
  return { x: ((1 + x) * WIDTH) / 2, y: ((1 - y) * HEIGHT) / 2 }
}

window.game = { behavior, inspector, renderer, debug, overlay, look, draw, pixelOf }
