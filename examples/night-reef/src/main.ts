import { SnapshotError } from 'picket-ai'
import { mountInspector } from 'picket-ai/inspector'
import { createGame, type Game, type Happening, restart, STEP, step } from './game/game'
import * as nodes from './game/nodes'
import { loadSave, writeSave } from './game/saves'
import { bodies, read } from './game/world'
import eel from './trees/eel.json?tree'
import shark from './trees/shark.json?tree'
import { createCamera } from './view/camera'
import { createControls, isForGame } from './view/controls'
import { element, showMessage, updateHud } from './view/hud'
import { createScene } from './view/scene'

const SAVE_KEY = 'night-reef'
const REFUSALS = { damaged: 'is damaged', newer: 'needs a newer game', mismatch: 'is from another version of the game' }
const newSeed = () => Number.parseInt(new URLSearchParams(location.search).get('seed') ?? '', 10) || Date.now() % 1e9

function start(): Game {
  try {
    return createGame(newSeed(), {
      files: { shark, eel },
      onReload: (error) => showMessage(error?.message ?? 'Tree reloaded', error !== undefined),
    })
  } catch (error) {
    // Picket's Vite plugin loads the page again when a faulty tree file is changed.
    element('message').textContent = `The game could not start.\n${(error as Error).message}`
    throw error
  }
}

const game = start()
const { world } = game
const canvas = element('reef') as HTMLCanvasElement
const camera = createCamera(canvas)
const drawScene = createScene(canvas, camera, world)
const readInput = createControls(canvas, element('dash'), camera)
const placeOf = (entity: number) => read(world.components.Position, entity)
const fish = () => bodies(world, 'fish')[0]
const happenings: Happening[] = []
let isPaused = true

function advance(): void {
  happenings.push(...step(game, readInput(placeOf(fish()))))
  if (world.state.phase !== 'playing') pause()
}

function pause(): void {
  isPaused = true
}

function play(): void {
  if (world.state.phase === 'won' || world.state.phase === 'lost') restart(game, newSeed())
  isPaused = false
}

const togglePause = () => (isPaused ? play() : pause())

function save(): void {
  try {
    localStorage.setItem(SAVE_KEY, writeSave(game))
    showMessage('Saved')
  } catch (error) {
    showMessage(`Could not save. ${(error as Error).message}`, true)
  }
}

function load(): void {
  pause()
  try {
    const text = localStorage.getItem(SAVE_KEY)
    if (text !== null) loadSave(game, text)
    showMessage(text === null ? 'Nothing has been saved yet' : 'Loaded')
  } catch (error) {
    const cause = error instanceof SnapshotError ? REFUSALS[error.reason] : 'could not be read'
    showMessage(`The save ${cause}. Nothing has been changed.`, true)
  }
}

const inspector = mountInspector(game.behavior, {
  canvas,
  container: element('inspector'),
  toScreen: camera.toScreen,
  toWorld: camera.toWorld,
  pause,
  resume: play,
  step: advance,
  isPaused: () => isPaused,
  // While the panel is closed, a press only steers.
  canPick: (): boolean => inspector.isOpen,
  consumePicks: true,
  nodes,
  resumeEdits: true,
})

const inspect = () => (inspector.isOpen ? inspector.close() : inspector.open())
for (const [id, act] of Object.entries({ play, pause: togglePause, save, load, inspect }))
  element(id).addEventListener('click', () => {
    act()
    element(id).blur() // or Space would press it again, and not dash
  })
addEventListener('keydown', (event) => {
  if (isForGame(event) && !event.repeat && ['KeyP', 'Escape', 'Enter'].includes(event.code)) togglePause()
})
// While the trees are being edited in another window, the game should run on.
addEventListener('blur', () => import.meta.env.PROD && pause())

let lastTime = 0
let owed = 0
requestAnimationFrame(function frame(milliseconds) {
  const time = milliseconds / 1000
  owed = isPaused ? 0 : owed + Math.min(time - lastTime, 0.1)
  lastTime = time
  for (; owed >= STEP && !isPaused; owed -= STEP) advance()

  const focus = (inspector.isOpen ? inspector.selected : null) ?? fish()
  drawScene(time, happenings.splice(0), placeOf(focus))
  updateHud(world, isPaused, inspector.isOpen)
  requestAnimationFrame(frame)
})
