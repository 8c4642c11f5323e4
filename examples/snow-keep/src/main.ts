import { type Inspector, mountInspector } from 'picket-ai/inspector'
import { viewProjectionOf } from 'picket-ai/three'
import { createGame, step } from './game/game'
import { STEP } from './game/world'
import { createControls, isForGame } from './view/controls'
import { element, updateHud } from './view/hud'
import { createScene } from './view/scene'

const canvas = element('keep') as HTMLCanvasElement
const scene = createScene(canvas)
let game = createGame()
let inspector = inspectGame()
let isPaused = true
let showsShapes = false

// While the inspector is open a click picks a guard, and otherwise it throws.
const takeInput = createControls(canvas, ({ offsetX: x, offsetY: y }) =>
  inspector.isOpen ? undefined : scene.pointUnder({ x, y }),
)

function inspectGame(): Inspector {
  return mountInspector(game.behavior, {
    canvas,
    container: element('inspector'),
    up: 'y',
    viewProjection: viewProjectionOf(scene.camera),
    agentHeight: 2,
    pause,
    resume: play,
    step: advance,
    isPaused: () => isPaused,
    canPick: () => inspector.isOpen,
    resumeEdits: true,
  })
}

function advance(): void {
  step(game, takeInput())
  if (game.world.state.phase !== 'playing') pause()
}

function pause(): void {
  isPaused = true
}

function play(): void {
  if (game.world.state.phase !== 'playing') {
    inspector.dispose()
    game.behavior.dispose()
    game.physics.dispose()
    game = createGame()
    inspector = inspectGame()
  }
  takeInput() // drops what was pressed during the pause
  isPaused = false
}

function toggleShapes(): void {
  showsShapes = !showsShapes
  element('shapes').ariaPressed = String(showsShapes)
}

const togglePause = () => (isPaused ? play() : pause())
const inspect = () => (inspector.isOpen ? inspector.close() : inspector.open())

for (const [id, act] of Object.entries({ play, pause: togglePause, shapes: toggleShapes, inspect }))
  element(id).addEventListener('click', () => {
    act()
    element(id).blur() // or Space would press it again, and not throw
  })
addEventListener('keydown', (event) => {
  if (!isForGame(event) || event.repeat) return
  if (event.code === 'Enter' || event.code === 'Escape') togglePause()
  if (event.code === 'KeyG') toggleShapes()
})
addEventListener('blur', pause)

let lastTime = 0
let owed = 0
requestAnimationFrame(function frame(milliseconds) {
  const dt = Math.min(milliseconds / 1000 - lastTime, 0.25)
  lastTime = milliseconds / 1000
  // Rounding to the nearest step keeps a 60 Hz screen at one step a frame, despite jitter in its clock.
  for (owed = isPaused ? 0 : owed + dt; owed > STEP / 2 && !isPaused; owed -= STEP) advance()

  scene.draw(game, dt, inspector.selected ?? game.player, showsShapes)
  updateHud(game, isPaused, inspector.isOpen)
  requestAnimationFrame(frame)
})
