import type { AnyBehaviorSystem, Backend, BehaviorSystem, BlackboardSchema, LeafError, Tree, Vec2 } from 'picket-ai'
import type { EditorFile } from 'picket-ai/inspector'
import type { NavMap } from 'picket-ai/navigation'
import type { Simd } from 'picket-ai/simd'
import type { Walls } from 'picket-ai/spatial'
import type { Field } from './field.js'

/** A visitor's own level, as recordings and saved scenes hold it. */
export interface SceneLevel {
  readonly version: number
  readonly name: string
  /** A string for each row, and a character for each cell. */
  readonly plan: readonly string[]
}

export interface Setup {
  readonly agents: number
  readonly seed: number
  readonly variant?: string
  readonly level?: SceneLevel
  readonly backend?: Backend | Simd
}

/** The services that the page or the `picket` command provides to a scene. */
export interface Host {
  loadActor<S extends BlackboardSchema>(
    behavior: BehaviorSystem<S>,
    globals: Record<string, unknown>,
  ): { readonly tree: Tree; readonly file?: EditorFile; dispose?(): void }
  /** Under the development server, the crowd's `guard.json` as a tree that follows its file and can be saved. */
  loadGuard?<S extends BlackboardSchema>(behavior: BehaviorSystem<S>): { readonly tree: Tree; dispose(): void }
  /** The back end that the visitor chose for the crowd. A setup's own comes first. */
  crowdBackend?(setup: Setup): Setup['backend']
  /** Makes the crowd's columns where threads can reach them. */
  readonly sharedColumn?: Simd['column']
  print?(line: string): void
  /** Hears of each throw in the actor's script. By default they go to `console.error`. */
  onLeafError?(error: LeafError, behavior: AnyBehaviorSystem): void
  /** Absent where navcat is not installed. */
  createNavMesh?(walls: Walls, options: { clearance: number }): NavMap
}

/** One tick's input: its length in seconds, where the player points, and what they do there. */
export type Frame = readonly [dt: number, x: number, y: number, actions?: readonly string[]]

/** A running scene, with no renderer. Equal setups and frames give equal states. */
export interface Simulation extends Field {
  /** Its snapshots and its hash cover the whole scene. */
  readonly behavior: AnyBehaviorSystem
  /** The agents' entity ids. */
  readonly agents: readonly number[]
  /** What ticks change that its snapshots leave out, since it is only shown. A rewind has to put it back. */
  readonly shownColumns?: object
  /** As much of that as a saved scene holds. `load` throws if the data is faulty. */
  readonly shownPart?: { save(): unknown; load(data: unknown): void }
  /** A tick runs these in order. */
  readonly systems: Readonly<Record<string, (frame: Frame) => void>>
  /** Where the automatic player is at the present time. */
  autoPlayer(): Vec2
  /** What the automatic player does there. */
  autoActions?(): readonly string[]
  /** Frees whatever it holds besides `behavior`. */
  dispose?(): void
}

export interface Scene<S extends Simulation = Simulation> {
  readonly name: string
  readonly states: readonly string[]
  readonly defaultAgents: number
  readonly maxAgents: number
  /** The first is the default. */
  readonly variants?: readonly string[]
  /** Setups, and so addresses and files, leave the default variant out. They then open in releases without variants. */
  readonly omitsDefaultVariant?: boolean
  /** The actions that a frame may contain. */
  readonly actions?: readonly string[]
  /** For a scene that takes levels. It throws if this is none. */
  checkLevel?(given: unknown): SceneLevel
  create(setup: Setup, host?: Host): S
  /** Like `create`, but incremental, so that a large crowd can spawn over several frames. */
  spawn?(setup: Setup, host?: Host): Spawning<S>
}

/** Yields the number of agents spawned so far. To cancel, stop iterating. */
export type Spawning<S extends Simulation = Simulation> = Generator<number, S, void>

export function spawnAll<S extends Simulation>(spawning: Spawning<S>): S {
  for (;;) {
    const slice = spawning.next()
    if (slice.done) return slice.value
  }
}

/** `dt` is clamped to this, so that a hitch does not throw anyone across the field. */
export const MAX_DT = 0.033

export function step(simulation: Simulation, frame: Frame): void {
  for (const system of Object.values(simulation.systems)) system(frame)
}

export function autoFrame(simulation: Simulation, dt: number): Frame {
  return frameOf(dt, simulation.autoPlayer(), simulation.autoActions?.() ?? [])
}

export function frameOf(dt: number, { x, y }: Vec2, actions: readonly string[]): Frame {
  return actions.length > 0 ? [dt, x, y, actions] : [dt, x, y]
}

export function withActions(frame: Frame, more: readonly string[]): Frame {
  const [dt, x, y, actions = []] = frame
  return more.length > 0 ? [dt, x, y, [...actions, ...more]] : frame
}

/** Adds how many agents are in each state to `counts`. */
export function countStates({ agents, state }: Simulation, counts: number[]): number[] {
  for (let i = 0; i < agents.length; i++) counts[state[agents[i]!]!]!++
  return counts
}
