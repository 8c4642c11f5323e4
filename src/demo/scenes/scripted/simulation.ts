import { addEntity } from 'bitecs'
import { addSnapshotPart, createBehaviorSystem, key, PicketError, Status, type Tree } from 'picket-ai'
import type { EditorFile } from 'picket-ai/inspector'
import * as is from '../../../core/validate.js'
import { createField, putAt } from '../../scaffold/field.js'
import { savedColumns } from '../../scaffold/saved.js'
import type { Host, Scene, Setup, Simulation } from '../../scaffold/scene.js'
import { inOrder } from '../../scaffold/systems.js'

/** What the first actor did in one tick. */
export interface LogEntry {
  readonly status: Status
  readonly messages: readonly string[]
}

export interface ScriptedSimulation extends Simulation {
  /** In degrees, by entity. */
  readonly heading: Float32Array
  /** The latest ticks, oldest first. */
  readonly log: readonly LogEntry[]
  /** The script, for the editor. */
  readonly file: EditorFile | undefined
  tree(): Tree<never>
}

const STATES = ['Idle', 'Hello', 'Stop', 'Turn'] as const
const FIELD = { width: 900, height: 560 }
const SPACING = 90
const LOG_LENGTH = 14
const LOG = is.listOf(is.record<LogEntry>({ status: is.oneOf(Object.values(Status)), messages: is.listOf(is.STRING) }))

/** Actors whose tree comes from `actor.js`, which the host loads at run time. */
export const scripted: Scene<ScriptedSimulation> = {
  name: 'scripted',
  states: STATES,
  defaultAgents: 1,
  maxAgents: 10_000,
  create,
}

function create({ agents: count, seed, backend }: Setup, host?: Host): ScriptedSimulation {
  if (!host) throw new PicketError('the scene scripted needs a host that loads its script')
  const columns = Math.ceil(Math.sqrt((count * FIELD.width) / FIELD.height - 1))
  const rows = Math.ceil(count / columns)
  const width = Math.max(FIELD.width, (columns + 1) * SPACING)
  const height = Math.max(FIELD.height, (rows + 1) * SPACING)
  const field = createField({ width, height }, count, (length) => ({ heading: new Float32Array(length) }))
  const { world, position, heading, state } = field

  const behavior = createBehaviorSystem(world, {
    seed,
    backend,
    onError: (error): void => (host.onLeafError ? host.onLeafError(error, behavior) : console.error(error)),
    blackboard: {
      heading,
      doing: key.enum(STATES),
      hasGreeted: key.boolean(),
      hasTurned: key.boolean(),
      looks: key.u8(),
      stopping: key.u8(),
      turning: key.u8(),
    },
  })
  addSnapshotPart(behavior, 'stage', savedColumns({ heading, state }))

  // All actors print the same lines on the same tick, so each line is kept once.
  const said = new Set<string>()
  const script = host.loadActor(behavior, { print: (...parts: unknown[]) => void said.add(parts.join(' ')) })

  const agents = Array.from({ length: count }, (_, index) => {
    const entity = addEntity(world, position)
    putAt(position, entity, {
      x: width / 2 + ((index % columns) - (columns - 1) / 2) * SPACING,
      y: height / 2 + (Math.floor(index / columns) - (rows - 1) / 2) * SPACING,
    })
    behavior.attach(entity, script.tree)
    return entity
  })

  const log: LogEntry[] = []
  return {
    ...field,
    behavior,
    agents,
    log,
    shownColumns: { log },
    shownPart: {
      save: () => log,
      load: (data) => void log.push(...is.checked(LOG, data, 'shown').slice(-LOG_LENGTH)),
    },
    file: script.file,
    tree: () => behavior.treeOf(agents[0]!)!,
    dispose: script.dispose,
    systems: inOrder({
      behavior,
      transcript() {
        for (const entity of agents) state[entity] = STATES.indexOf(behavior.get(entity, 'doing'))
        if (log.push({ status: behavior.statusOf(agents[0]!)!, messages: [...said] }) > LOG_LENGTH) log.shift()
        for (const line of said) host.print?.(line)
        said.clear()
      },
    }),
    autoPlayer: () => ({ x: 0, y: 0 }),
  }
}
