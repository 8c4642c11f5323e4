import type { Vec2 } from 'picket-ai'
import type { Drawing } from '../../scaffold/view.js'
import { agentsOnScreen, detailAlpha } from '../../scaffold/view-camera.js'
import { dynamicLayer } from '../../scaffold/view-layers.js'
import { HEARING, STATE } from './guard.js'
import { STONE, STRIKE } from './intruder.js'
import { type FortressSimulation, SHOUT_LOUDNESS } from './simulation.js'

/** Seconds in which a ring spreads as far as its noise is heard. */
const SPREAD = 0.9
const COLORS = { stone: 0x8fd8ff, blow: 0xffffff, shout: 0xff7b5c } as const
/** A memory has the loudness as it was heard, which a wall may have lowered. */
const LOUDNESS = { stone: 1, blow: STRIKE.loudness, shout: SHOUT_LOUDNESS } as const
const MAX_RINGS = 12

interface Ring extends Vec2 {
  readonly color: number
  readonly loudness: number
  readonly born: number
}

/** Spreading rings. Blows and shouts are read from the memories of the guards who heard them. */
export function drawNoises(game: FortressSimulation): Drawing {
  const { behavior, perception, player, state } = game
  const rings = new Map<string, Ring>()
  const note = ({ x, y }: Vec2, tag: keyof typeof COLORS, age: number): void => {
    const key = `${tag} ${x} ${y}`
    if (age < 0 || age >= SPREAD || rings.has(key)) return
    rings.set(key, { x, y, color: COLORS[tag], loudness: LOUDNESS[tag], born: behavior.time - age })
  }
  return dynamicLayer((gfx, view) => {
    for (const [key, { born }] of rings) if (behavior.time - born >= SPREAD) rings.delete(key)
    const { stoneX, stoneY, sinceThrow } = player.stats
    note({ x: stoneX, y: stoneY }, 'stone', sinceThrow - STONE.flight)
    for (const guard of detailAlpha(view) > 0 ? agentsOnScreen(game, view, 0) : []) {
      if (state[guard] === STATE.Patrol || rings.size >= MAX_RINGS) continue
      for (const { tag, position, age } of perception.memoriesOf(guard)) {
        if (tag === 'blow' || tag === 'shout') note(position, tag, age)
      }
    }
    for (const { x, y, color, loudness, born } of rings.values()) {
      const left = 1 - (behavior.time - born) / SPREAD
      const radius = Math.max(1, HEARING.range * loudness * (1 - left * left))
      gfx.circle(x, y, radius).stroke({ color, alpha: 0.8 * left, width: 2 / view.zoom })
      gfx.circle(x, y, radius * 0.8).stroke({ color, alpha: 0.3 * left, width: 1 / view.zoom })
    }
  })
}
