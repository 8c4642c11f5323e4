import { Group, IcosahedronGeometry, Mesh, Vector3 } from 'three'
import type { Happening } from '../game/world'
import { paint } from './paints'

const SECONDS = 0.6
const FLAKE = new IcosahedronGeometry(0.13)
const PAINTS = { splat: paint(0xbfe6ff, 0x406080), taken: paint(0xffc933, 0x806000), caught: paint(0xe5383b, 0x600000) }

/** Flakes that fly from whatever has just happened. */
export function createBursts() {
  const view = new Group()
  const flakes = new Set<{ mesh: Mesh; velocity: Vector3; left: number }>()

  function update(dt: number, happenings: Happening[]): void {
    for (const { kind, at } of happenings) {
      for (let i = 0; i < 14; i++) {
        const mesh = new Mesh(FLAKE, PAINTS[kind])
        mesh.position.copy(at).y += kind === 'splat' ? 0 : 0.7
        view.add(mesh)
        flakes.add({
          mesh,
          velocity: new Vector3()
            .randomDirection()
            .multiplyScalar(3)
            .setY(2 + 3 * Math.random()),
          left: SECONDS,
        })
      }
    }
    for (const flake of flakes) {
      const { mesh, velocity } = flake
      flake.left -= dt
      velocity.y -= 14 * dt
      mesh.position.addScaledVector(velocity, dt)
      mesh.scale.setScalar(flake.left / SECONDS)
      if (flake.left <= 0 && flakes.delete(flake)) view.remove(mesh)
    }
  }

  return { view, update }
}
