import { decodeSnapshot, PicketError, restoreSnapshot, takeSnapshot } from 'picket-ai'
import { type FileError, loadJson } from 'picket-ai/formats'
import { messageOf } from '../core/errors.js'
import { checkSize, decodeText, parsePlainJson } from '../core/text.js'
import * as is from '../core/validate.js'
import { MAX_FILE_SIZE } from '../formats/source.js'
import { checkPlayState, type PlayState } from './play-state.js'
import type { Frame, Host, Scene, Setup, Simulation } from './scaffold/scene.js'
import { chooseScene, quote, type Request } from './setup.js'

const RECORDING_VERSION = 1
const SAVE_VERSION = 2
const SAVE_FORMAT = 'picket-scene'
/** In bytes, for both kinds. The largest save that the page writes is of a town of 100,000. */
export const MAX_SCENE_FILE_SIZE: number = 160 * 2 ** 20

/** A player's input, and as much of the setup as the file gives. */
export interface Recording extends Request {
  readonly frames: readonly Frame[]
}

// One rule for the whole list, since the validator allocates for each item and there may be millions.
const FRAMES = is.refine<Frame[]>(is.LIST, (frames, subject) => {
  const index = frames.findIndex(frameFault)
  return index >= 0 && `${subject}[${index}] ${frameFault(frames[index])}, got ${quote(frames[index])}`
})

function frameFault(frame: unknown): string | undefined {
  const [dt, x, y, actions = [], ...extra] = Array.isArray(frame) ? frame : []
  if (![dt, x, y].every(Number.isFinite) || extra.length > 0)
    return 'must be [dt, x, y] in numbers, with an optional list of actions'
  if (dt < 0) return 'has a negative dt'
  if (!Array.isArray(actions) || !actions.every(is.STRING.accepts)) return 'must give its actions as a list of names'
}

export function writeRecording(
  scene: Scene,
  { agents, seed, variant, level }: Setup,
  frames: readonly Frame[],
): string {
  return JSON.stringify({ version: RECORDING_VERSION, scene: scene.name, agents, seed, variant, level, frames })
}

export function readRecording(bytes: Uint8Array): Recording {
  const data = readObject(bytes)
  if (data.format === SAVE_FORMAT) throw new PicketError('this is a saved scene, not a recording')
  const { frames } = is.checked(is.record({ version: is.version('the file', RECORDING_VERSION), frames: FRAMES }), data)
  const { scene, agents, seed, variant, level } = data
  return { scene, agents, seed, variant, level, frames }
}

export function saveScene(
  scene: Scene,
  { agents, seed, variant, level }: Setup,
  simulation: Simulation,
  play: PlayState = estimatePlayState(simulation),
): string {
  return JSON.stringify({
    format: SAVE_FORMAT,
    version: SAVE_VERSION,
    scene: scene.name,
    agents,
    seed,
    variant,
    level,
    play,
    shown: simulation.shownPart?.save(),
    snapshot: takeSnapshot(simulation.behavior),
  })
}

export interface LoadedScene {
  readonly scene: Scene
  readonly setup: Setup
  readonly simulation: Simulation
  readonly play: PlayState
}

/** Makes a new simulation, so that a refused file harms nothing. */
export function loadScene(bytes: Uint8Array, host?: Host, backend?: Setup['backend']): LoadedScene {
  const steps = loadSceneInSteps(bytes, host, backend)
  for (;;) {
    const step = steps.next()
    if (step.done) return step.value
  }
}

/** Like `loadScene`, but yields before each long step, with the share of the work that is done. */
export function* loadSceneInSteps(
  bytes: Uint8Array,
  host?: Host,
  backend?: Setup['backend'],
): Generator<number, LoadedScene, void> {
  yield 0.1
  const data = readObject(bytes)
  if (data.format !== SAVE_FORMAT) {
    throw new PicketError('frames' in data ? 'this is a recording, not a saved scene' : 'this is not a saved scene')
  }
  if (data.version !== 1) is.checked(is.version('the file', SAVE_VERSION), data.version, '"version"')
  yield 0.25
  const snapshot = decodeSnapshot(data.snapshot)
  const { scene, setup } = chooseScene(data)
  // The seed lays out the scene, and the checksum covers only the snapshot's copy of it.
  if ((snapshot.state as { seed?: unknown }).seed !== setup.seed)
    throw new PicketError('the file is damaged: its seeds differ')
  const play = data.version === 1 ? undefined : checkPlayState(data.play, scene, setup.agents)
  yield 0.5
  const simulation = scene.create(backend ? { ...setup, backend } : setup, host)
  let loaded: LoadedScene | undefined
  try {
    yield 0.75
    restoreSnapshot(simulation.behavior, snapshot)
    if (data.shown !== undefined) simulation.shownPart?.load(data.shown)
    loaded = { scene, setup, simulation, play: play ?? estimatePlayState(simulation) }
    return loaded
  } finally {
    // It was refused, or the caller stopped iterating.
    if (!loaded) simulation.dispose?.()
  }
}

/** A file of version 1 has only the time, so its ticks are counted at 60 a second. */
function estimatePlayState({ behavior }: Simulation): PlayState {
  return { tick: Math.round(behavior.time * 60) }
}

/** A file that the user picked in the page. One that is too large is refused unread. */
export async function bytesOf(file: Blob): Promise<Uint8Array> {
  checkSize(file.size, MAX_SCENE_FILE_SIZE, refuse)
  return new Uint8Array(await file.arrayBuffer())
}

/** The page writes plain JSON. A file that was edited gets the lenient reader, which is slower but gives positions. */
function readObject(bytes: Uint8Array): Record<string, unknown> {
  const text = decodeText(bytes, MAX_SCENE_FILE_SIZE, refuse)
  const data = parsePlainJson(text, refuse, (syntaxError) => {
    if (text.length > MAX_FILE_SIZE) refuse(`the file is not JSON: ${messageOf(syntaxError).replace(/\s+/g, ' ')}`)
    try {
      return loadJson(text)
    } catch (error) {
      const { line, column, cause } = (error as FileError).faults[0]!
      return refuse(`the file is not JSON: line ${line}, column ${column}: ${cause}`)
    }
  })
  return is.checked(is.OBJECT, data, 'the file')
}

function refuse(cause: string): never {
  throw new PicketError(cause)
}
