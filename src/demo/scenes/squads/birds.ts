import { addEntity } from 'bitecs'
import {
  type AnyBehaviorSystem,
  addSnapshotPart,
  createBehaviorSystem,
  createRandom,
  decodeSnapshot,
  defineTree,
  fromKey,
  type Json,
  key,
  restoreSnapshot,
  type SnapshotPart,
  shared,
  sin,
  takeSnapshot,
} from 'picket-ai'
import { createNavGrid, createNavigation, flock } from 'picket-ai/navigation'
import { type Bounds, createWalls } from 'picket-ai/spatial'
import { createField, createPoints, type Points, putAt } from '../../scaffold/field.js'
import { savedColumns } from '../../scaffold/saved.js'
import type { Setup } from '../../scaffold/scene.js'

const BIRDS = 28
const [RADIUS, SIGHT, SPEED] = [7, 90, 120]
/** The sky reaches this far beyond the area that they circle, so that none meets its edge. */
const MARGIN = 2000

export interface Flock {
  readonly birds: readonly number[]
  readonly position: Points
  readonly facing: Points
  readonly behavior: AnyBehaviorSystem
  tick(dt: number): void
}

/** Birds fly over walls and units, so they have a world and a navigation of their own, on an empty map. */
export class Sky {
  flock: Flock
  private readonly createFlock: () => Flock

  constructor(area: Bounds, setup: Setup) {
    this.createFlock = () => createFlock(area, setup)
    this.flock = this.createFlock()
  }

  tick(dt: number): void {
    this.flock.tick(dt)
  }

  /** Restores into a new flock, so that nothing changes until the scene's whole snapshot is accepted. */
  asPart(): SnapshotPart {
    return {
      save: () => takeSnapshot(this.flock.behavior) as unknown as Json,
      load: (data) => {
        const loaded = this.createFlock()
        restoreSnapshot(loaded.behavior, decodeSnapshot(data))
        return () => {
          this.dispose()
          this.flock = loaded
        }
      },
    }
  }

  dispose(): void {
    this.flock.behavior.dispose()
  }
}

function createFlock({ left, top, right, bottom }: Bounds, { seed, backend }: Setup): Flock {
  const [width, height] = [right - left, bottom - top]
  const { world, position, facing } = createField({ width, height }, BIRDS, (length) => ({
    facing: createPoints(length),
  }))
  const behavior = createBehaviorSystem(world, { seed, backend, blackboard: { position, lure: shared(key.vec2()) } })
  const cellSize = (Math.max(width, height) + 2 * MARGIN) / 16
  const walls = createWalls({ cellSize, columns: 16, rows: 16, origin: { x: left - MARGIN, y: top - MARGIN } })
  const map = createNavGrid(walls, { clearance: RADIUS })
  const navigation = createNavigation(behavior, { map, position, facing, speed: SPEED })
  const tree = defineTree('bird', flock({ radius: SIGHT, target: fromKey('lure'), separation: 1.5 }))

  // The flock follows a point round a figure of eight.
  const rate = (1.9 * SPEED) / (width + height)
  const lureAt = (time: number) => ({
    x: left + width * (0.5 + 0.5 * sin(time * rate)),
    y: top + height * (0.5 + 0.5 * sin(2 * time * rate)),
  })
  const [random, start] = [createRandom(seed, 1), lureAt(-2)]
  const birds = Array.from({ length: BIRDS }, () => {
    const bird = addEntity(world, position)
    behavior.attach(bird, tree, {
      position: { x: start.x + 140 * (random() - 0.5), y: start.y + 140 * (random() - 0.5) },
    })
    putAt(facing, bird, { x: 0, y: 1 })
    return bird
  })
  addSnapshotPart(behavior, 'birds', savedColumns({ position, facing }))

  function tick(dt: number): void {
    Object.assign(behavior.shared.lure, lureAt(behavior.time))
    behavior.tick(dt)
    navigation.tick(dt)
  }
  return { birds, position, facing, behavior, tick }
}
