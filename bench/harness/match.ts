import { type Brain, DT, type Game, type Row } from './case.js'

/** A game played by one brain, and a record of the work that was done. */
export class Match {
  /** A digest of the written columns for each call of `checkpoint`. */
  readonly work: string[] = []
  private readonly game: Game
  private readonly brain: Brain
  private readonly counts: number[] = []
  private ticks = 0
  private sampled = 0
  private asleep = 0
  private changes = 0

  constructor(game: Game, brain: Brain) {
    this.game = game
    this.brain = brain
  }

  /** Plays one tick. Only the AI's part of it goes through `meter`. */
  measure(meter: (tick: () => void) => number): number {
    this.game.advance(++this.ticks * DT)
    this.brain.sense?.()
    return meter(this.brain.tick)
  }

  play(ticks: number): void {
    for (let i = 0; i < ticks; i++) this.measure(unmetered)
  }

  /** Plays one tick, and records what every agent did in it. */
  sample(): void {
    const { agents, state } = this.game
    const before = state.slice()
    this.play(1)
    for (const entity of agents) {
      const now = state[entity]!
      if (now !== before[entity]) this.changes++
      if (this.brain.isAsleep?.(entity)) this.asleep++
      else this.counts[now] = (this.counts[now] ?? 0) + 1
    }
    this.sampled += agents.length
  }

  checkpoint(): void {
    this.work.push(this.game.written.map(digestOf).join())
  }

  record(states: readonly string[]): Pick<Row, 'mix' | 'stateChangesPerAgentSecond'> {
    const mix = Object.fromEntries(states.map((name, i) => [name, (this.counts[i] ?? 0) / this.sampled]))
    if (this.brain.isAsleep) mix.Asleep = this.asleep / this.sampled
    return {
      mix,
      stateChangesPerAgentSecond: this.changes / this.sampled / DT,
    }
  }
}

function unmetered(tick: () => void): number {
  tick()
  return 0
}

/** FNV-1a, since a page has no hash that answers at once. */
function digestOf({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
  const bytes = new Uint8Array(buffer, byteOffset, byteLength)
  let digest = 0x811c9dc5 | 0
  for (let i = 0; i < bytes.length; i++) digest = Math.imul(digest ^ bytes[i]!, 0x01000193)
  return digest
}
