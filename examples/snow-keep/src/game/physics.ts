import RAPIER from '@dimforge/rapier3d-compat'
import type { Vec3 } from 'picket-ai'
import { BLOCKS, type Block, GATE } from './level'
import { cornersOf } from './triangles'
import { above, minus, plus, read, times, vec, write } from './vectors'
import { placeOf, STEP, STRIDE_HEIGHT, sizeOf, type World } from './world'

await RAPIER.init()

const GRAVITY = 22
/** The gap that the controller keeps round a body. */
const SKIN = 0.02
/** Rapier's groups: the high half says what a collider is, and the low half what it meets. */
const LEVEL = 0x0001_ffff
const CHARACTER = 0x0002_0001

export type Physics = ReturnType<typeof createPhysics>

/** The level and the characters in Rapier. Characters collide with the level, but not with each other. */
export function createPhysics(world: World) {
  const { Body, Position, Velocity } = world.components
  const rapier = new RAPIER.World(vec(0, -GRAVITY, 0))
  const controller = rapier.createCharacterController(SKIN)
  controller.enableSnapToGround(0.3)
  // A path may cut onto the ramp from its side, so bodies must climb whatever the navmesh allows.
  controller.enableAutostep(STRIDE_HEIGHT + 0.1, 0.1, false)
  const capsules = new Map<number, RAPIER.Collider>()

  const addBlock = (block: Block) => rapier.createCollider(colliderOf(block).setCollisionGroups(LEVEL))
  for (const block of BLOCKS) addBlock(block)
  const gate = addBlock({ kind: 'wall', ...GATE })
  setGate(false)

  function setGate(isShut: boolean): void {
    gate.setEnabled(isShut)
    // Rays and the controller see a change only after a step.
    rapier.step()
  }

  function addCharacter(entity: number): void {
    const { radius, height } = sizeOf(world, entity)
    // Slimmer than the body, so that it does not rub on the corners that its path touches.
    const slim = 0.85 * radius
    const shape = RAPIER.ColliderDesc.capsule(height / 2 - slim, slim).setCollisionGroups(CHARACTER)
    capsules.set(entity, rapier.createCollider(shape))
  }

  /** Moves a character by its velocity, as far as the level lets it. Unless it is flying, gravity sets its height. */
  function move(entity: number, isFlying = false): void {
    const capsule = capsules.get(entity)!
    const feet = placeOf(world, entity)
    const velocity = read(Velocity, entity)
    if (!isFlying) velocity.y = -Body.fallSpeed[entity]

    capsule.setTranslation(above(feet, sizeOf(world, entity).height / 2 + SKIN))
    controller.computeColliderMovement(capsule, times(velocity, STEP), undefined, CHARACTER)
    write(Position, entity, plus(feet, controller.computedMovement()))
    // Pressed into the floor, the controller would stumble and creep down the ramp. Its snap keeps a body on the ground.
    const isFalling = !isFlying && !controller.computedGrounded()
    Body.fallSpeed[entity] = isFalling ? Body.fallSpeed[entity] + GRAVITY * STEP : 0
  }

  /** How much of the way between two points is free of the level, from 0 to 1. */
  function clearShare(from: Vec3, to: Vec3): number {
    return rapier.castRay(new RAPIER.Ray(from, minus(to, from)), 1, true, undefined, CHARACTER)?.timeOfImpact ?? 1
  }

  const lineOfSight = (from: Vec3, to: Vec3): boolean => clearShare(from, to) === 1

  return { addCharacter, move, setGate, clearShare, lineOfSight, dispose: () => rapier.free() }
}

function colliderOf(block: Block): RAPIER.ColliderDesc {
  if (block.kind === 'ramp') return RAPIER.ColliderDesc.convexHull(new Float32Array(cornersOf(block)))!
  const half = times(minus(block.max, block.min), 0.5)
  const { x, y, z } = plus(block.min, half)
  return RAPIER.ColliderDesc.cuboid(half.x, half.y, half.z).setTranslation(x, y, z)
}
