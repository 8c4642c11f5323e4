import type { Vec2, Vec3 } from 'picket-ai'
import type { Shape } from 'picket-ai/spatial'
import { createShapeRenderer3D } from 'picket-ai/three'
import { MathUtils, PerspectiveCamera, Raycaster, Scene, Vector2, Vector3, WebGLRenderer } from 'three'
import type { Game } from '../game/game'
import { contains, HALL, UPSTAIRS } from '../game/level'
import { placeOf } from '../game/world'
import { createActors } from './actors'
import { createBursts } from './bursts'
import { createKeep } from './keep'
import { createScenery } from './scenery'

/** From what the camera looks at to the camera. */
const CAMERA_OFFSET = new Vector3(0, 21, 17)

const lowestOf = (shape: Shape): number =>
  'points' in shape ? Math.min(...(shape.heights ?? [0])) : (shape.height ?? 0)

/** Draws whichever game it is given. */
export function createScene(canvas: HTMLCanvasElement) {
  const renderer = new WebGLRenderer({ canvas, antialias: true })
  renderer.shadowMap.enabled = true
  const camera = new PerspectiveCamera(38, 1, 2, 120)
  const [scenery, keep, bursts] = [createScenery(), createKeep(), createBursts()]
  const debug = createShapeRenderer3D({ up: 'y' })
  const scene = new Scene().add(scenery.view, keep.view, bursts.view, debug.view)
  const lookingAt = new Vector3()
  let shown: { game: Game; actors: ReturnType<typeof createActors> } | undefined

  function fitCanvas(): void {
    const size = new Vector2(canvas.clientWidth || 1, canvas.clientHeight || 1)
    if (renderer.getSize(new Vector2()).equals(size)) return
    renderer.setDrawingBufferSize(size.x, size.y, Math.min(2, devicePixelRatio))
    camera.aspect = size.x / size.y
    // A narrow window must still show as far as a guard sees, and a wide one need not show the forest.
    camera.zoom = camera.aspect / MathUtils.clamp(camera.aspect, 1.2, 2.4)
    camera.updateProjectionMatrix()
  }

  /** The camera follows the entity `focus`. */
  function draw(game: Game, dt: number, focus: number, showsShapes: boolean): void {
    const { world, navigation, perception, queries } = game
    const isNew = shown?.game !== game
    if (!shown || isNew) {
      shown?.actors.dispose()
      shown = { game, actors: createActors(game) }
      scene.add(shown.actors.view)
    }
    const easing = isNew ? 10 : dt
    const at = placeOf(world, focus)
    const isInHall = contains(HALL, at)
    keep.update(easing, isInHall, world.state.isGateShut)
    shown.actors.update(easing, isInHall)
    bursts.update(dt, world.happenings.splice(0))
    // Thin lines do not show on sunlit snow.
    scenery.setDaylight(showsShapes ? 0.12 : 1)
    const shapes = showsShapes ? [navigation, perception, queries].flatMap((system) => system.shapes()) : []
    debug.update(isInHall ? shapes.filter((shape) => lowestOf(shape) < UPSTAIRS - 0.5) : shapes)

    fitCanvas()
    // It stops short of the walls, so that the keep fills the picture.
    const slack = new Vector3(17 - (7.5 * camera.aspect) / camera.zoom, 1.5, 14.5 - 11.5 / camera.zoom).clampScalar(
      0,
      12,
    )
    const wanted = new Vector3().copy(at).clamp(slack.clone().negate(), slack)
    // The tilt shows more to the south than the yard needs.
    wanted.z = Math.min(wanted.z, slack.z - 1.5)
    lookingAt.lerp(wanted, 1 - Math.exp(-4 * easing))
    camera.position.addVectors(lookingAt, CAMERA_OFFSET)
    camera.lookAt(lookingAt)
    renderer.render(scene, camera)
  }

  /** The point of a guard or of the level that lies under a pixel of the canvas. */
  function pointUnder({ x, y }: Vec2): Vec3 {
    const caster = new Raycaster()
    caster.setFromCamera(new Vector2((2 * x) / canvas.clientWidth - 1, 1 - (2 * y) / canvas.clientHeight), camera)
    const [hit] = caster.intersectObjects([...keep.surfaces(), ...(shown?.actors.guards() ?? [])])
    return hit?.point ?? caster.ray.at(-camera.position.y / caster.ray.direction.y, new Vector3())
  }

  return { camera, draw, pointUnder }
}
