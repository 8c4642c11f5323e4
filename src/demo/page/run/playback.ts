import { MAX_DT } from '../../scaffold/scene.js'
import { byId, onClick } from '../dom.js'
import type { Keyboard } from '../input/keyboard.js'

const SINGLE_STEP = 1 / 60
/** No further tick starts in a frame if it would likely end after this many ms. */
const TICK_BUDGET = 1000 / 60

/** Pause, single step and speed: decides which ticks are run. */
export class Playback {
  paused = false
  private waited = 0
  private readonly speed = byId<HTMLSelectElement>('speed')
  private readonly tick: (dt: number) => void

  constructor(keyboard: Keyboard, tick: (dt: number) => void) {
    this.tick = tick
    onClick('pause', () => this.setPaused(!this.paused))
    onClick('step', () => this.step())
    keyboard.onPress(({ key, code, repeat }) => {
      const pauses = code === 'Space' || key.toLowerCase() === 'p'
      if (pauses && !repeat) this.setPaused(!this.paused)
      if (key === '.') this.step()
      return pauses || key === '.'
    })
  }

  /** Above 1× it runs more ticks rather than longer ones, which would be clamped to `MAX_DT`. */
  advance(seconds: number, tickSeconds?: number): void {
    if (this.paused) return
    const speed = Number(this.speed.value)
    if (tickSeconds !== undefined) {
      this.waited += seconds * speed
      if (this.waited < tickSeconds) return
      this.waited = 0
      this.tick(SINGLE_STEP)
      return
    }
    const ticks = Math.ceil(speed)
    const dt = Math.round(((Math.min(seconds, MAX_DT) * speed) / ticks) * 1e6) / 1e6
    const start = performance.now()
    for (let done = 1; done <= ticks && dt > 0 && !this.paused; done++) {
      this.tick(dt)
      if (((performance.now() - start) / done) * (done + 1) > TICK_BUDGET) break
    }
  }

  /** Plays at 1×. Returns the function that undoes this. */
  playAtNormalSpeed(): () => void {
    const [paused, speed] = [this.paused, this.speed.value]
    this.speed.value = '1'
    this.setPaused(false)
    return () => {
      this.speed.value = speed
      this.setPaused(paused)
    }
  }

  setPaused(paused: boolean): void {
    this.paused = paused
    byId('pause').textContent = paused ? 'Play' : 'Pause'
  }

  step(): void {
    this.setPaused(true)
    this.tick(SINGLE_STEP)
  }
}
