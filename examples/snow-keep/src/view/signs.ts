// What tells the player about a guard: a fan on the floor for its sight, and a mark over its head for its mood.
import { BufferGeometry, Float32BufferAttribute, Group, Mesh, MeshBasicMaterial, Sprite, SpriteMaterial } from 'three'
import { SENSES } from '../game/ai'
import type { Game } from '../game/game'
import { GATE, UPSTAIRS } from '../game/level'
import { above, plus, vec } from '../game/vectors'
import { type Mood, placeOf, SIZES } from '../game/world'
import { textureOf } from './paints'

const RAYS = 25

const LOOKS: Record<Mood, ReturnType<typeof lookOf>> = {
  calm: lookOf('#ffc21a', ''),
  searching: lookOf('#ff8a1f', '?'),
  chasing: lookOf('#f5303c', '!'),
  hiding: lookOf('#2f9bea', '…'),
}

function lookOf(color: string, text: string) {
  const map = textureOf(96, (ctx) => {
    Object.assign(ctx, {
      fillStyle: color,
      strokeStyle: '#fff',
      lineWidth: 7,
      font: '900 62px system-ui, sans-serif',
      textAlign: 'center',
    })
    ctx.arc(48, 48, 42, 0, 7)
    ctx.fill()
    ctx.stroke()
    ctx.fillStyle = '#fff'
    ctx.fillText(text, 48, text === '…' ? 54 : 70)
  })
  return {
    mark: new SpriteMaterial({ map, depthTest: false, visible: text !== '' }),
    fan: new MeshBasicMaterial({
      color,
      vertexColors: true,
      transparent: true,
      depthWrite: false,
      visible: text !== '…',
    }),
  }
}

export function createSigns({ world, physics }: Game, guard: number, size: 'small' | 'large') {
  const { radius, halfAngle } = SENSES[size].sight
  const corners = new Float32BufferAttribute(3 * (RAYS + 1), 3)
  const colors = new Float32BufferAttribute(new Array(4 * (RAYS + 1)).fill(1), 4).setW(0, 0.55)
  const geometry = new BufferGeometry().setAttribute('position', corners).setAttribute('color', colors)
  geometry.setIndex(Array.from({ length: RAYS - 1 }, (_, i) => [0, i + 1, i + 2]).flat())
  const fan = Object.assign(new Mesh(geometry), { frustumCulled: false })
  fan.position.y = 0.06
  const mark = new Sprite()
  mark.position.y = SIZES[size].height + 0.8
  mark.scale.setScalar(0.85)

  function update(): void {
    const { Facing, Guard } = world.components
    const look = LOOKS[Guard.mood[guard]]
    fan.material = look.fan
    mark.material = look.mark
    const from = above(placeOf(world, guard), 0.3)
    for (let i = 0; i < RAYS; i++) {
      const angle = Math.atan2(Facing.x[guard], Facing.z[guard]) + halfAngle * ((2 * i) / (RAYS - 1) - 1)
      const reach = vec(radius * Math.sin(angle), 0, radius * Math.cos(angle))
      // On the terrace it ends at the ledge, and does not hang in the air.
      const toLedge = from.y > UPSTAIRS && reach.z > 0 ? Math.max(0, (GATE.max.z - from.z) / reach.z) : 1
      const share = Math.min(toLedge, physics.clearShare(from, plus(from, reach)))
      corners.setXYZ(i + 1, reach.x * share, 0, reach.z * share)
      colors.setW(i + 1, 0.55 - 0.4 * share)
    }
    corners.needsUpdate = colors.needsUpdate = true
  }

  return { view: new Group().add(fan, mark), update, dispose: () => geometry.dispose() }
}
