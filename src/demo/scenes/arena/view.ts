import * as director from 'picket-ai/director'
import type { SceneView } from '../../scaffold/view.js'
import { formatCount } from '../../scaffold/view-format.js'
import { layered } from '../../scaffold/view-layers.js'
import { STATE } from './enemy.js'
import { poolOf } from './horde.js'
import { PLAYER } from './player.js'
import { LEVELS } from './rules.js'
import { type ArenaSimulation, arena } from './simulation.js'
import { drawEnemies, ENEMY_LOOKS } from './view-enemies.js'
import { drawFloor, FLOOR } from './view-floor.js'
import { drawPlayer, drawSight } from './view-player.js'
import { drawTokens, TOKEN_COLORS } from './view-tokens.js'

const BANNER_SECONDS = 1.2

export const arenaView: SceneView<ArenaSimulation> = {
  scene: arena,
  about: 'Only an enemy with a token may attack. The rest wait where you can see them. Try it with the director off.',
  noun: 'enemies',
  hint: {
    mouse: 'WASD to move · point to aim · click to fire · Shift-drag to pan · P pauses',
    touch: 'Tap or hold to move · hold Fire, which aims for you',
  },
  looks: ENEMY_LOOKS,
  background: FLOOR,
  avatar: {
    span: 820,
    minZoom: 0.65,
    commands: [{ action: 'fire', label: 'Fire', code: 'Space', repeats: true }],
    trigger: 'fire',
    position: ({ player }) => player.pos,
    respawns: ({ player }) => player.stats.deaths - Number(player.isDead),
  },
  settings: [
    {
      label: 'Director',
      choices: { 'director-on': 'On', 'director-off': 'Off' },
      chosen: ({ rules }) => (rules.isDirected ? 'director-on' : 'director-off'),
    },
    {
      label: 'Difficulty',
      choices: { easy: 'Easy', normal: 'Normal', hard: 'Hard' },
      chosen: ({ rules }) => rules.level,
    },
  ],
  chart: {
    title: 'Attacking at once',
    seconds: 16,
    series: [
      { label: 'Melee', color: TOKEN_COLORS.melee },
      { label: 'Ranged', color: TOKEN_COLORS.ranged },
    ],
    sample({ agents, state }) {
      const counts = { melee: 0, ranged: 0 }
      for (const enemy of agents) if (state[enemy] === STATE.Attack) counts[poolOf(enemy)]++
      return [counts.melee, counts.ranged]
    },
    limit({ rules }) {
      const { melee, ranged } = LEVELS[rules.level].counts
      return rules.isDirected ? melee + ranged : undefined
    },
  },
  inspect: () => ({ nodes: director }),
  readout: ({ horde, player }) =>
    `Wave ${horde.wave} · ${horde.killsLeft} to go · Score ${formatCount(player.stats.score)}`,
  health: ({ player }) => player.stats.health / PLAYER.health,
  banner({ horde, player: { isDead, stats } }) {
    if (isDead) return `Slain in wave ${horde.wave} · Best score ${formatCount(stats.best)}`
    return horde.wave > 1 && horde.sinceWave < BANNER_SECONDS ? `Wave ${horde.wave}` : ''
  },
  draw: (game, renderer) =>
    layered([drawFloor(game), drawSight(game), drawEnemies(game, renderer), drawTokens(game), drawPlayer(game)]),
}
