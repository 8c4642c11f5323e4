// A small game with a guard for each form of tree file. The test writes those files.
import { addEntity, createWorld } from 'bitecs'
import { action, createBehaviorSystem, key, Status } from 'picket-ai'
import { liveTree } from 'picket-ai/formats'
import script from './guard.js?tree'
import json from './guard.json?tree'
import mdsl from './guard.mdsl?tree'

const wear = (name, colour) =>
  action(name, {
    tick(bb) {
      bb.colour = colour
      return Status.Running
    },
    exit(bb, cause) {
      if (cause === 'aborted') bb.aborts++
    },
  })
const leaves = { Patrol: wear('Patrol', 'lime'), Attack: wear('Attack', 'red') }

const world = createWorld()
const behavior = createBehaviorSystem(world, { blackboard: { colour: key.object(), aborts: key.u8() } })
const onReload = (error) => {
  document.getElementById('message').textContent = error?.message ?? 'reloaded'
}
const guards = [json, mdsl, script].map((file) => {
  const guard = addEntity(world)
  behavior.attach(guard, liveTree(behavior, file, { nodes: leaves, globals: leaves, onReload }).tree)
  return guard
})

const canvas = document.querySelector('canvas').getContext('2d')
setInterval(() => {
  behavior.tick(0.02)
  guards.forEach((guard, index) => {
    canvas.fillStyle = behavior.get(guard, 'colour')
    canvas.fillRect(index * 100, 0, 100, 20)
  })
  document.getElementById('guards').textContent = guards.map((guard) => behavior.get(guard, 'aborts')).join(' ')
}, 20)
