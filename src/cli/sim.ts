import type { BehaviorSystem } from 'picket-ai'
import { createSimd, type Simd } from 'picket-ai/simd'
import { type LoadedScene, loadScene, MAX_SCENE_FILE_SIZE, type Recording, readRecording } from '../demo/files.js'
import {
  autoFrame,
  countStates,
  type Frame,
  type Scene,
  type Setup,
  type Simulation,
  step,
  withActions,
} from '../demo/scaffold/scene.js'
import { SCENES } from '../demo/scenes/index.js'
import { chooseScene, quote, wholeNumber } from '../demo/setup.js'
import { hashState } from '../index.js'
import { BAD_USAGE, type Command, CommandError, FAILED, parse, plural, withExitCode } from './command.js'
import { nodeHost } from './host.js'
import { readBytes, withFileErrors } from './tree-file.js'

const DEFAULT_TICKS = 600
const MAX_TICKS = 10_000_000
const BACKENDS = ['compiled', 'interpreted', 'simd'] as const
const SCRIPTED_DT = 1 / 60

export const sim: Command = {
  summary: 'run a scene without a window',
  help: `Usage: picket sim SCENE [options]

Runs a scene without a window. Scenes: ${SCENES.map((scene) => scene.name).join(', ')}.

  --agents N      how many agents
  --ticks N       how many ticks (default ${DEFAULT_TICKS}, or the whole recording)
  --seed K        the random seed (default 1)
  --variant NAME  ${SCENES.flatMap(({ name, variants }) => (variants ? `for ${name}: ${variants.join(', ')}` : [])).join('; ')}
  --input FILE    a recording from the page, in place of the scripted player;
                  its agents, seed and variant apply unless given here
  --load FILE     a scene saved by the page, which the scripted player plays on
  --backend NAME  ${BACKENDS.join(', ')}; the results are equal (default compiled)
  --json          print the result as JSON
  --follow        print the first agent's state and position on every tick`,

  run(args) {
    const { values, positionals } = parse(args, {
      agents: { type: 'string' },
      ticks: { type: 'string' },
      seed: { type: 'string' },
      variant: { type: 'string' },
      backend: { type: 'string' },
      input: { type: 'string' },
      load: { type: 'string' },
      json: { type: 'boolean' },
      follow: { type: 'boolean' },
    })
    if (positionals.length !== 1) throw new CommandError('name one scene', BAD_USAGE)
    if (values.json && values.follow) throw new CommandError('give --json or --follow, not both', BAD_USAGE)
    const clash = (['input', 'agents', 'seed', 'variant'] as const).find((name) => values[name] !== undefined)
    if (values.load !== undefined && clash) throw new CommandError(`give --load or --${clash}, not both`, BAD_USAGE)
    const backend = withExitCode(BAD_USAGE, '', () => backendOf(values.backend))
    const asked = { ...values, scene: positionals[0] }
    const { scene } = withExitCode(BAD_USAGE, '', () => chooseScene(asked))
    const limit =
      values.ticks === undefined
        ? undefined
        : withExitCode(BAD_USAGE, '', () => wholeNumber('ticks', values.ticks, 0, MAX_TICKS))

    const { input, load } = values
    const recording = input === undefined ? undefined : withFileErrors(input, () => openRecording(input, scene))
    const { setup } = withExitCode(FAILED, `${input}: `, () => chooseScene({ ...recording, ...asked }))
    const ticks = limit ?? recording?.frames.length ?? DEFAULT_TICKS
    if (recording && ticks > recording.frames.length) {
      throw new CommandError(`--ticks is ${ticks}, but ${input} has ${recording.frames.length} frames`, BAD_USAGE)
    }

    const saved = load === undefined ? undefined : withFileErrors(load, () => openSaved(load, scene, backend))
    const simulation =
      saved?.simulation ?? withExitCode(FAILED, '', () => scene.create({ ...setup, backend }, nodeHost))
    const frames = framesOf(simulation, ticks, recording, saved?.play.actions)
    if (values.follow) follow(scene, simulation, frames)
    else report(measure(scene, (saved?.setup ?? setup).agents, simulation, frames), values.json)
    if (typeof backend === 'object') explainFallbacks(backend, simulation)
  },
}

function backendOf(name: string | undefined): Setup['backend'] {
  const known = BACKENDS.find((each) => each === name)
  if (name !== undefined && !known)
    throw new Error(`unknown backend ${quote(name)}; choose from ${BACKENDS.join(', ')}`)
  return known === 'simd' ? createSimd({ megabytes: 512 }) : known
}

function explainFallbacks(simd: Simd, { behavior, agents }: Simulation): void {
  for (const tree of new Set(agents.map((agent) => (behavior as BehaviorSystem<never>).treeOf(agent)))) {
    const reason = tree && simd.reasonFor(behavior, tree)
    if (reason) console.error(`${tree.name} ran without vectors: ${reason}`)
  }
}

function openRecording(file: string, scene: Scene): Recording {
  const recording = readRecording(readBytes(file, MAX_SCENE_FILE_SIZE))
  if ((recording.scene ?? scene.name) !== scene.name)
    throw new Error(`it records the scene ${quote(recording.scene)}, not ${scene.name}`)
  recording.frames.forEach(([, , , actions], index) => {
    const unknown = actions?.find((action) => !scene.actions?.includes(action))
    if (unknown !== undefined)
      throw new Error(`frames[${index}] has the action ${quote(unknown)}, which ${scene.name} lacks`)
  })
  return recording
}

function openSaved(file: string, scene: Scene, backend: Setup['backend']): LoadedScene {
  const saved = loadScene(readBytes(file, MAX_SCENE_FILE_SIZE), nodeHost, backend)
  if (saved.scene !== scene) throw new Error(`it holds the scene ${quote(saved.scene.name)}, not ${scene.name}`)
  return saved
}

/** `waiting` are a saved scene's actions for its next tick. */
function* framesOf(
  simulation: Simulation,
  ticks: number,
  recording?: Recording,
  waiting: readonly string[] = [],
): Generator<Frame> {
  for (let tick = 0; tick < ticks; tick++) {
    const frame = recording?.frames[tick] ?? autoFrame(simulation, SCRIPTED_DT)
    yield tick === 0 ? withActions(frame, waiting) : frame
  }
}

function follow({ states }: Scene, simulation: Simulation, frames: Iterable<Frame>): void {
  const { position, state } = simulation
  const first = simulation.agents[0]!
  console.log('state,x,y')
  for (const frame of frames) {
    step(simulation, frame)
    console.log(`${states[state[first]!]},${position.x[first]!.toFixed(3)},${position.y[first]!.toFixed(3)}`)
  }
}

interface Result {
  scene: string
  agents: number
  ticks: number
  hash: string
  states: Record<string, number>
  msPerTick: Record<string, number>
}

function measure(scene: Scene, agents: number, simulation: Simulation, frames: Iterable<Frame>): Result {
  const counts = scene.states.map(() => 0)
  const systems = Object.entries(simulation.systems).map(([name, run]) => ({ name, run, times: [] as number[] }))
  let ticks = 0
  for (const frame of frames) {
    for (const { run, times } of systems) {
      const start = performance.now()
      run(frame)
      times.push(performance.now() - start)
    }
    countStates(simulation, counts)
    ticks++
  }
  const median = (times: number[]): number =>
    Number((times.sort((a, b) => a - b)[times.length >> 1] ?? 0).toPrecision(3))
  return {
    scene: scene.name,
    agents,
    ticks,
    hash: hashState(simulation.behavior),
    states: Object.fromEntries(scene.states.map((name, index) => [name, counts[index]!])),
    msPerTick: Object.fromEntries(systems.map(({ name, times }) => [name, median(times)])),
  }
}

function report(result: Result, asJson = false): void {
  const { scene, agents, ticks, hash, states, msPerTick } = result
  const share = (count: number): string => `${((100 * count) / (agents * ticks || 1)).toFixed(1)}%`.padStart(6)
  const lines = [
    `${scene}: ${plural(agents, 'agent')}, ${plural(ticks, 'tick')}, hash ${hash}`,
    ...Object.entries(states).map(([name, count]) => `  ${name.padEnd(12)} ${share(count)} of agent ticks`),
    ...Object.entries(msPerTick).map(
      ([name, ms]) => `  ${name.padEnd(12)} ${ms.toFixed(3).padStart(6)} ms a tick (median)`,
    ),
  ]
  console.log(asJson ? JSON.stringify(result) : lines.join('\n'))
}
