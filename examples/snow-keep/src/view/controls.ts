import type { Vec3 } from 'picket-ai'
import type { Input } from '../game/game'
import { vec } from '../game/vectors'

/** Whether a key is meant for the game, and not for a button or a shortcut. The inspector holds back the keys that it uses. */
export const isForGame = (event: KeyboardEvent): boolean =>
  !(event.target instanceof HTMLButtonElement) && !event.ctrlKey && !event.metaKey && !event.altKey

/** Listens to the keyboard and the pointer. `aim` turns a press into a point to throw at, if it should throw. */
export function createControls(canvas: HTMLCanvasElement, aim: (event: PointerEvent) => Vec3 | undefined) {
  const held = new Set<string>()
  let presses: Omit<Input, 'run'> = {}

  addEventListener('keydown', (event) => {
    if (!isForGame(event) || event.repeat) return
    held.add(event.code)
    if (event.code === 'Space') presses.throwAt = 'nearest'
    if (event.code === 'KeyE') presses.useGate = true
  })
  addEventListener('keyup', (event) => held.delete(event.code))
  addEventListener('blur', () => held.clear())
  canvas.addEventListener('pointerdown', (event) => {
    if (event.button === 0) presses.throwAt = aim(event)
  })

  const isHeld = (...codes: string[]) => Number(codes.some((code) => held.has(code)))

  /** The next step's input. Each press is given once. */
  return function takeInput(): Input {
    const east = isHeld('KeyD', 'ArrowRight') - isHeld('KeyA', 'ArrowLeft')
    const south = isHeld('KeyS', 'ArrowDown') - isHeld('KeyW', 'ArrowUp')
    const input = { run: vec(east, 0, south), ...presses }
    presses = {}
    return input
  }
}
