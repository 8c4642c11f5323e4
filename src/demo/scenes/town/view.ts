import * as navigation from 'picket-ai/navigation'
import { countStates } from '../../scaffold/scene.js'
import type { Drawing, SceneView } from '../../scaffold/view.js'
import { dynamicLayer, layered } from '../../scaffold/view-layers.js'
import { ALARM, DAY_SECONDS, FIRST_HOUR, hourAt, TOWN_STATES } from './person.js'
import { type TownSimulation, town } from './simulation.js'
import { detailShapes } from './view-detail.js'
import { drawFlowField, somePaths } from './view-navigation.js'
import { drawPeople, PEOPLE_LOOKS } from './view-people.js'
import { drawStreets, OUTSKIRTS } from './view-streets.js'

export const townView: SceneView<TownSimulation> = {
  scene: town,
  about: 'Each chooses home, work, market or tavern by need and by the hour. Those far from you think less often.',
  noun: 'townsfolk',
  hint: {
    mouse: 'Click to raise the alarm · detail follows the pointer · drag to pan · scroll to zoom',
    touch: 'Tap to raise the alarm · two fingers pan and zoom',
  },
  looks: PEOPLE_LOOKS,
  background: OUTSKIRTS,
  tap: 'alarm',
  settings: [
    {
      label: 'Level of detail',
      choices: { 'lod-on': 'On', 'lod-off': 'Off' },
      chosen: ({ usesLod }) => (usesLod() ? 'lod-on' : 'lod-off'),
    },
  ],
  chart: {
    title: 'Population over a day',
    seconds: DAY_SECONDS,
    series: TOWN_STATES.map((label, state) => ({ label, color: PEOPLE_LOOKS[state]!.color })),
    sample: (simulation) => countStates(simulation, Array(TOWN_STATES.length).fill(0)),
    hidesLegend: true,
  },
  overlay: { label: 'Detail', shapes: detailShapes },
  inspect: (game) => ({ nodes: navigation, overlays: { navigation: ({ entity }) => somePaths(game, entity) } }),
  readout({ behavior: { time } }) {
    const day = 1 + Math.floor(time / DAY_SECONDS + FIRST_HOUR / 24)
    const hour = hourAt(time)
    const clock = [Math.floor(hour), 10 * Math.floor((hour % 1) * 6)].map((part) => String(part).padStart(2, '0'))
    return `Day ${day} · ${clock.join(':')}`
  },
  draw: (game, renderer) =>
    layered([drawStreets(game), drawFlowField(game), drawPeople(game, renderer), drawSigns(game)]),
}

/** The viewer, and the ripples of an alarm. */
function drawSigns({ alarm, behavior }: TownSimulation): Drawing {
  return dynamicLayer((gfx, { player, zoom }) => {
    const age = behavior.time - alarm.time
    if (age < ALARM.seconds) {
      const [color, strength] = [0xff5347, 1 - age / ALARM.seconds]
      gfx.circle(alarm.x, alarm.y, ALARM.panic).fill({ color, alpha: 0.14 * strength })
      for (const lag of [0, 1 / 3, 2 / 3]) {
        const spread = (age - lag) % 1
        if (spread <= 0) continue
        gfx.circle(alarm.x, alarm.y, ALARM.panic * spread)
        gfx.stroke({ color, alpha: Math.min(1, 2 * strength) * (1 - spread * spread), width: 2.5 / zoom })
      }
    }
    gfx.circle(player.x, player.y, 8 / zoom).stroke({ color: 0, alpha: 0.55, width: 5 / zoom })
    gfx.circle(player.x, player.y, 8 / zoom).stroke({ color: 0xffffff, width: 2 / zoom })
  })
}
