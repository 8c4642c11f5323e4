import {
  BufferGeometry,
  Float32BufferAttribute,
  Group,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  type Texture,
} from 'three'
import { BLOCKS, type Block, DOOR, GATE, HALL } from '../game/level'
import { trianglesOf } from '../game/triangles'
import { minus, plus, vec } from '../game/vectors'
import { masonry, snow } from './paints'

/** Metres to one repeat of a texture. */
const TILE = 3

const TEXTURES = {
  ground: snow(),
  wall: masonry(6, 3, 222, 18, 64),
  floor: masonry(6, 1, 30, 38, 60),
  ramp: masonry(7, 1, 24, 40, 48),
  ice: masonry(4, 3, 196, 72, 70),
  gate: masonry(1, 7, 8, 55, 42),
  paving: masonry(3, 3, 32, 22, 66),
}

/** A block, or a piece of trim that is only drawn. */
type Piece = Block & { texture: keyof typeof TEXTURES }

const walls = BLOCKS.filter(({ kind }) => kind === 'wall')
const PIECES: Piece[] = [
  ...BLOCKS.map((block): Piece => ({ ...block, texture: block.kind })),
  ...walls.filter(({ max }) => max.y !== GATE.max.y).map(snowOn),
  ...walls.filter(({ hidesHall, min }) => hidesHall && min.y === 0).map(footOf),
  ...[DOOR, GATE].flatMap(postsOf),
  { kind: 'floor', texture: 'paving', min: HALL.min, max: vec(HALL.max.x, 0.01, GATE.max.z) },
]

/** The level. What hides the hall fades while the player is in it. */
export function createKeep() {
  const meshesOf = (pieces: Piece[]) =>
    Object.entries(TEXTURES).flatMap(([name, map]) => {
      const alike = pieces.filter(({ texture }) => texture === name)
      return alike.length > 0 ? meshOf(alike, map) : []
    })
  const fading = meshesOf(PIECES.filter(({ hidesHall }) => hidesHall))
  const solid = meshesOf(PIECES.filter(({ hidesHall }) => !hidesHall))
  const gate = meshOf([{ kind: 'wall', ...GATE }], TEXTURES.gate)
  let opacity = 1

  function update(dt: number, isInHall: boolean, isGateShut: boolean): void {
    opacity = MathUtils.damp(opacity, isInHall ? 0.08 : 1, 9, dt)
    const isFaded = opacity < 0.98
    for (const mesh of fading) {
      const { material } = mesh
      if (material.transparent !== isFaded) Object.assign(material, { transparent: isFaded, needsUpdate: true })
      Object.assign(material, { opacity, depthWrite: !isFaded })
      mesh.castShadow = opacity > 0.5
    }
    // Open, it sinks to a sill. From inside it is kept low, like the wall round it.
    const top = isGateShut ? MathUtils.lerp(0.9, GATE.max.y, opacity) : 0.04
    gate.position.y = MathUtils.damp(gate.position.y, top - GATE.max.y, 14, dt)
  }

  /** What a click can land on. */
  const surfaces = (): Mesh[] => [...solid, gate, ...(opacity > 0.5 ? fading : [])]
  return { view: new Group().add(...solid, ...fading, gate), update, surfaces }
}

function widened({ min, max }: Block, by: number, bottom: number, top: number): Pick<Block, 'min' | 'max'> {
  const margin = vec(by, 0, by)
  return { min: { ...minus(min, margin), y: bottom }, max: { ...plus(max, margin), y: top } }
}

function snowOn(wall: Block): Piece {
  return { ...wall, ...widened(wall, 0.05, wall.max.y, wall.max.y + 0.12), texture: 'ground' }
}

/** The foot of the front wall never fades, so that its doorways can be told from inside. */
function footOf(wall: Block): Piece {
  return { kind: 'wall', ...widened(wall, 0.04, 0, 0.5), texture: 'wall' }
}

function postsOf({ min, max }: typeof GATE): Piece[] {
  return [min.x - 0.28, max.x - 0.06].map((x) => ({
    kind: 'wall',
    texture: 'gate',
    hidesHall: true,
    min: vec(x, 0, min.z - 0.2),
    max: vec(x + 0.34, max.y, max.z + 0.2),
  }))
}

/** The texture is laid by position in the world, so that it runs on from block to block. */
function meshOf(blocks: Block[], map: Texture) {
  const { positions, indices } = trianglesOf(blocks)
  const indexed = new BufferGeometry().setAttribute('position', new Float32BufferAttribute(positions, 3))
  const geometry = indexed.setIndex(indices).toNonIndexed()
  geometry.computeVertexNormals()
  const { position, normal } = geometry.attributes
  const uvs = Array.from({ length: position.count }, (_, i) => {
    const [x, y, z] = [position.getX(i), position.getY(i), position.getZ(i)]
    return Math.abs(normal.getY(i)) > 0.5 ? [x / TILE, z / TILE] : [(x + z) / TILE, y / TILE]
  })
  geometry.setAttribute('uv', new Float32BufferAttribute(uvs.flat(), 2))
  return Object.assign(new Mesh(geometry, new MeshLambertMaterial({ map })), { castShadow: true, receiveShadow: true })
}
