import {
  ConeGeometry,
  DirectionalLight,
  Group,
  HemisphereLight,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
} from 'three'
import { SLED } from '../game/level'
import { sled } from './figures'
import { paint, randomFrom, snow } from './paints'

/** The light, the sled and the forest round the keep. None of it is solid. */
export function createScenery() {
  const sun = new DirectionalLight(0xffecd0)
  sun.position.set(-17, 22, 13)
  sun.castShadow = true
  sun.shadow.mapSize.setScalar(2048)
  Object.assign(sun.shadow, { normalBias: 0.04, radius: 2 })
  Object.assign(sun.shadow.camera, { left: -26, right: 26, top: 24, bottom: -22, far: 70 })

  const map = snow()
  map.repeat.setScalar(50)
  const field = new Mesh(
    new PlaneGeometry(160, 160).rotateX(-Math.PI / 2),
    new MeshLambertMaterial({ map, color: 0xc9daf0 }),
  )
  field.position.y = -0.2
  field.receiveShadow = true

  const parked = sled()
  parked.position.copy(SLED)
  const sky = new HemisphereLight(0xb4d2ff, 0xb0b8d8)

  function setDaylight(share: number): void {
    sun.intensity = 2.5 * share
    sky.intensity = 1.85 * share
  }

  return { view: new Group().add(sky, sun, field, parked, ...forest()), setDaylight }
}

function forest(): InstancedMesh[] {
  const random = randomFrom(11)
  const places: Matrix4[] = []
  for (let x = -30; x <= 30; x += 3.4) {
    for (let z = -22; z <= 18; z += 3.4) {
      const [east, south, size] = [x + 2 * random(), z + 2 * random(), 0.7 + 0.6 * random()]
      // None to the south, where they would hide the yard.
      const isOutside = Math.abs(east) > 16.8 || south < -12.6
      if (isOutside && random() < 0.75)
        places.push(new Matrix4().makeScale(size, size, size).setPosition(east, -0.2, south))
    }
  }
  const [green, white] = [paint(0x1f6b5c), paint(0xf2f7ff)]
  green.flatShading = white.flatShading = true
  const tiers = [0, 1, 2].flatMap((tier) => {
    const [radius, y] = [1.5 - 0.38 * tier, 1.1 + 1.05 * tier]
    return [
      new InstancedMesh(new ConeGeometry(radius, 1.9, 7, 1, true).translate(0, y, 0), green, places.length),
      new InstancedMesh(
        new ConeGeometry(0.7 * radius, 1.25, 7, 1, true).translate(0, y + 0.38, 0),
        white,
        places.length,
      ),
    ]
  })
  for (const tier of tiers) {
    for (const [i, place] of places.entries()) tier.setMatrixAt(i, place)
    tier.castShadow = tier.material === green
  }
  return tiers
}
