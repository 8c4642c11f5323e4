// Everything that is not a block, made of simple solids. Figures face +z.
import {
  BoxGeometry,
  type BufferGeometry,
  ConeGeometry,
  CustomBlending,
  CylinderGeometry,
  GreaterDepth,
  Group,
  type Material,
  Mesh,
  MeshBasicMaterial,
  SphereGeometry,
  TorusGeometry,
} from 'three'
import { type Kind, SIZES } from '../game/world'
import { paint } from './paints'

const SNOW = paint(0xffffff, 0x2a3040)
const COAL = paint(0x20242e)
const CARROT = paint(0xff7a1a, 0x401800)
const RED = paint(0xe5383b, 0x300808)
const GOLD = paint(0xffc933, 0x604000)
const WOOD = paint(0x8a5a3a)
const SKIN = paint(0xffcfa8, 0x302010)
const TEAL = paint(0x14a38b)
const PURPLE = paint(0x7b4bd1)

const ball = (radius: number) => new SphereGeometry(radius, 16, 12)
const tube = (top: number, bottom: number, height: number) => new CylinderGeometry(top, bottom, height, 14)
const ring = (radius: number, width: number) => new TorusGeometry(radius, width, 6, 14).rotateX(Math.PI / 2)

function part(geometry: BufferGeometry, material: Material, x: number, y: number, z = 0): Mesh {
  return Object.assign(new Mesh(geometry.translate(x, y, z), material), { castShadow: true, renderOrder: 2 })
}

/** Adds a flat copy that shows only where the level hides the figure. It is drawn after the level, before the figure. */
function seenThroughWalls(color: number, ...parts: Mesh[]): Mesh[] {
  // Custom blending makes it see-through without moving it among the transparent objects, which are drawn last.
  const material = new MeshBasicMaterial({
    color,
    opacity: 0.3,
    blending: CustomBlending,
    depthFunc: GreaterDepth,
    depthWrite: false,
  })
  return [...parts, ...parts.map(({ geometry }) => Object.assign(new Mesh(geometry, material), { renderOrder: 1 }))]
}

function snowman(kind: 'small' | 'large'): Group {
  const [scarf, width] = kind === 'small' ? [TEAL, 0.42] : [PURPLE, 0.53]
  const hat =
    kind === 'small'
      ? [part(tube(0.15, 0.22, 0.24), TEAL, 0, 1.52)]
      : [part(tube(0.2, 0.18, 0.3), COAL, 0, 1.56), part(tube(0.31, 0.31, 0.04), COAL, 0, 1.41)]
  const figure = new Group().add(
    ...seenThroughWalls(
      0x1c2f66,
      part(ball(width), SNOW, 0, width + 0.01),
      part(ball(0.8 * width), SNOW, 0, 0.82),
      part(ball(0.25), SNOW, 0, 1.24),
    ),
    ...hat,
    part(ring(0.56 * width, 0.08), scarf, 0, 1.09),
    part(new ConeGeometry(0.06, 0.36, 8).rotateX(Math.PI / 2), CARROT, 0, 1.24, 0.38),
    ...[0.72, 0.9].map((y) => part(ball(0.04), COAL, 0, y, 0.78 * width)),
    ...[-1, 1].flatMap((side) => [
      part(ball(0.035), COAL, 0.1 * side, 1.32, 0.21),
      part(tube(0.02, 0.03, 0.5).rotateZ(-1.1 * side), WOOD, (width + 0.1) * side, 0.98),
    ]),
  )
  figure.scale.setScalar(SIZES[kind].height / SIZES.small.height)
  return figure
}

const child = () =>
  new Group().add(
    ...seenThroughWalls(0xff2020, part(tube(0.2, 0.35, 0.62), RED, 0, 0.55), part(ball(0.25), SKIN, 0, 1.06)),
    part(new ConeGeometry(0.26, 0.4, 14), RED, 0, 1.38, -0.02),
    part(ring(0.23, 0.055), SNOW, 0, 1.2, -0.02),
    part(ball(0.08), SNOW, 0, 1.6, -0.02),
    part(ring(0.19, 0.07), GOLD, 0, 0.86),
    ...[-1, 1].flatMap((side) => [
      part(ball(0.03), COAL, 0.09 * side, 1.07, 0.23),
      part(ball(0.1), GOLD, 0.36 * side, 0.55, 0.06),
      part(tube(0.1, 0.11, 0.26), COAL, 0.14 * side, 0.13),
    ]),
  )

const present = () =>
  new Group().add(
    ...seenThroughWalls(0xffee40, part(new BoxGeometry(0.7, 0.56, 0.7), GOLD, 0, 0.45)),
    part(new BoxGeometry(0.73, 0.59, 0.14), RED, 0, 0.45),
    part(new BoxGeometry(0.14, 0.59, 0.73), RED, 0, 0.45),
    ...[-1, 1].map((side) => part(new TorusGeometry(0.11, 0.045, 6, 10), RED, 0.12 * side, 0.84)),
  )

export const sled = () =>
  new Group().add(
    part(new BoxGeometry(1.7, 0.1, 0.9), RED, 0, 0.34),
    part(new BoxGeometry(0.1, 0.45, 0.9), RED, -0.8, 0.6),
    ...[-0.38, 0.38].flatMap((z) => [
      part(new BoxGeometry(1.9, 0.07, 0.08), WOOD, 0, 0.04, z),
      part(new TorusGeometry(0.22, 0.04, 6, 10, Math.PI).rotateZ(-Math.PI / 2), WOOD, 0.95, 0.26, z),
      ...[-0.5, 0.5].map((x) => part(new BoxGeometry(0.08, 0.3, 0.08), WOOD, x, 0.17, z)),
    ]),
  )

/** One of each kind, to clone. Clones share their geometry, so they need no disposing. */
export const FIGURES: Record<Kind, Group> = {
  player: child(),
  small: snowman('small'),
  large: snowman('large'),
  present: present(),
  snowball: new Group().add(part(ball(SIZES.snowball.radius), paint(0xbfe6ff, 0x406080), 0, 0)),
}
