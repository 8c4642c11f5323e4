import { addEntity, createWorld } from 'bitecs'
import * as p from '../../src/index.js'
import { TimelineRecorder } from '../../src/inspector/model/recorder.js'
import { backend } from '../support/harness.js'

const { action, key, param, Status } = p

export const near = p.condition('Near', {
  params: { range: param.number() },
  check: (bb, { range }) => bb.away <= range,
})
export const attack = action('Attack', () => Status.Success)
export const chase = action('Chase', () => Status.Running)
export const patrol = action('Patrol', (bb) => {
  bb.position.x += 1
  return Status.Running
})
export const guard = p.defineTree(
  'guard',
  p.reactiveSelector(
    p.reactiveSequence(near({ range: 60 }), p.cooldown({ seconds: 2 }, attack())),
    p.reactiveSequence(near({ range: 220 }), chase()),
    patrol(),
  ),
)

/** One guard with a key of every kind, and a recorder. */
export function sentry(options = {}, tree = guard) {
  const world = createWorld()
  const behavior = p.createBehaviorSystem(world, {
    backend,
    blackboard: {
      away: key.f32(500),
      position: { x: new Float32Array(64), y: new Int16Array(64) },
      ammo: key.u8(3),
      mood: key.enum(['calm', 'angry']),
      target: key.entity(),
      bag: key.object(),
      nickname: new Array(64).fill('Bob'),
      alarm: p.shared(key.boolean()),
    },
  })
  const spawn = (values?) => {
    const entity = addEntity(world)
    behavior.attach(entity, tree, values)
    return entity
  }
  const agent = spawn()
  const recorder = new TimelineRecorder(behavior, options)
  /** A tick at each distance. */
  const walk = (...distances) => {
    for (const away of distances) {
      behavior.set(agent, 'away', away)
      behavior.tick(0.25)
    }
  }
  return { world, behavior, recorder, agent, spawn, walk }
}

export const textsOf = (track) => track.frames.flatMap(({ events }) => events.map(({ text }) => text))
