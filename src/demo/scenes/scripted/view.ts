import { toOutline } from 'picket-ai/formats'
import { type CrowdLook, SHAPES } from 'picket-ai/pixi'
import { Text } from 'pixi.js'
import type { Drawing, SceneView } from '../../scaffold/view.js'
import { drawGround, GROUND_COLOR } from '../../scaffold/view-ground.js'
import { crowdLayer, dynamicLayer, layer, layered } from '../../scaffold/view-layers.js'
import { type LogEntry, type ScriptedSimulation, scripted } from './simulation.js'

const ACTOR_RADIUS = 24
const CONE = { length: 78, halfAngle: 0.4, maxCount: 400 }
const STATUS_NAMES = ['Failure', 'Success', 'Running']
/** The fraction of the remaining angle that a view cone turns in one frame. */
const TURN_EASING = 0.2

/** In the order of the scene's states. */
const LOOKS: readonly CrowdLook[] = [
  { color: 0x7d8ba1, shape: SHAPES.circle, scale: 0.8 },
  { color: 0x3caa46, shape: SHAPES.star, glow: true },
  { color: 0xc83232, shape: SHAPES.square, scale: 0.85 },
  { color: 0x5fb4ff, shape: SHAPES.diamond, scale: 0.9 },
]

export const scriptedView: SceneView<ScriptedSimulation> = {
  scene: scripted,
  about:
    'The tree is built by a script, actor.js, that the page loads as it runs. The actor says hello once, then stops and turns round.',
  noun: 'actors',
  hint: { mouse: 'Two ticks a second · Restart plays it again', touch: 'Two ticks a second · Restart plays it again' },
  looks: LOOKS,
  background: GROUND_COLOR,
  ignoresPlayer: true,
  tickSeconds: 0.5,
  inspect: ({ file }) => ({ files: file ? [file] : [] }),
  playerStart: ({ width, height }) => ({ x: width / 2, y: height / 2 }),
  readout: ({ tree, log }) => [`${tree().size} nodes`, ...log.slice(-1).map(lineOf)].join(' · '),
  sheet: ({ tree, log }) => `${toOutline(tree())}\n\n${log.map(lineOf).join('\n')}`.trimEnd(),
  draw: (stage, renderer) =>
    layered([
      layer(drawGround(stage)),
      drawViewCones(stage),
      crowdLayer(stage, { renderer, looks: LOOKS, radius: ACTOR_RADIUS }),
      drawSpeech(stage),
    ]),
}

function lineOf({ status, messages }: LogEntry): string {
  return [STATUS_NAMES[status], ...messages].join('  ')
}

function drawViewCones({ agents, position, heading }: ScriptedSimulation): Drawing {
  const shown = Float32Array.from(heading)
  const cones = dynamicLayer((gfx) => {
    for (const actor of agents) shown[actor]! += (heading[actor]! - shown[actor]!) * TURN_EASING
    if (agents.length > CONE.maxCount) return
    for (const actor of agents) {
      const [x, y, angle] = [position.x[actor]!, position.y[actor]!, (shown[actor]! * Math.PI) / 180]
      gfx.moveTo(x, y).arc(x, y, CONE.length, angle - CONE.halfAngle, angle + CONE.halfAngle)
      gfx.closePath().fill({ color: 0xffffff, alpha: 0.16 })
    }
  })
  return { ...cones, isMoving: () => Math.abs(shown[agents[0]!]! - heading[agents[0]!]!) > 0.5 }
}

function drawSpeech({ agents, position, log }: ScriptedSimulation): Drawing {
  const speech = new Text({
    anchor: { x: 0.5, y: 1 },
    style: { fill: 0xffffff, fontSize: 18, fontFamily: 'Inter Variable, sans-serif' },
  })
  return layer(speech, ({ followed = agents[0]!, zoom }) => {
    speech.text = log.at(-1)?.messages.join('\n') ?? ''
    speech.position.set(position.x[followed]!, position.y[followed]! - ACTOR_RADIUS * 1.6)
    speech.scale.set(1 / zoom)
  })
}
