import { distance, type Vec2 } from 'picket-ai'
import type { Input } from '../game/game'
import { along, direction, ZERO } from '../game/vectors'
import type { Camera } from './camera'

/** Whether a key is meant for the game, and not for a button or a shortcut. The inspector holds back the keys that it uses. */
export const isForGame = (event: KeyboardEvent): boolean =>
  !(event.target instanceof HTMLButtonElement) && !event.ctrlKey && !event.metaKey && !event.altKey

/** Listens to the keyboard and the pointer. Returns a function that gives the next step's input. */
export function createControls(canvas: HTMLCanvasElement, dashButton: HTMLElement, camera: Camera) {
  const held = new Set<string>()
  let pointer: Vec2 | undefined
  let dashedAt = -Infinity
  const dash = () => {
    dashedAt = performance.now()
  }

  addEventListener('keydown', (event) => {
    if (!isForGame(event)) return
    held.add(event.code)
    if (event.code === 'Space') dash()
  })
  addEventListener('keyup', (event) => held.delete(event.code))
  addEventListener('blur', () => held.clear())
  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const)
    canvas.addEventListener(type, (event) => {
      if (type === 'pointerdown') canvas.setPointerCapture(event.pointerId)
      pointer = event.buttons & 1 ? { x: event.offsetX, y: event.offsetY } : undefined
    })
  canvas.addEventListener('mousedown', (event) => event.button === 2 && dash())
  canvas.addEventListener('contextmenu', (event) => event.preventDefault())
  dashButton.addEventListener('pointerdown', dash)

  const isDown = (...codes: string[]) => Number(codes.some((code) => held.has(code)))
  function steer(fish: Vec2): Vec2 {
    if (pointer) {
      const goal = camera.toWorld(pointer.x, pointer.y)
      return along(ZERO, direction(fish, goal), Math.min(1, distance(fish, goal) / 40))
    }
    const x = isDown('ArrowRight', 'KeyD') - isDown('ArrowLeft', 'KeyA')
    const y = isDown('ArrowDown', 'KeyS') - isDown('ArrowUp', 'KeyW')
    return direction(ZERO, { x, y })
  }

  // A dash that is asked for a moment too early still counts.
  return (fish: Vec2): Input => ({ steer: steer(fish), dash: performance.now() - dashedAt < 150 })
}
