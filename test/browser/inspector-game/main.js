import * as p from '../../../src/engine.ts'
import { mountInspector } from '../../../src/inspector/index.ts'
import { defineSystem } from '../../../src/system/index.ts'

const MARKUP = '<img src=x onerror=alert(1)>'
const canvas = document.querySelector('canvas')
const behavior = p.createBehaviorEngine({
  backend: 'interpreted',
  blackboard: { position: p.key.vec2(), [MARKUP]: p.key.enum([MARKUP, 'plain']), note: p.key.object() },
})
const named = p.action(MARKUP, (bb) => {
  inspector.log(bb.entity, MARKUP, [{ kind: 'circle', ...bb.position, radius: 30, color: 0xff00ff, filled: true }])
  return p.Status.Running
})
const waits = (count) => Array.from({ length: count }, (_, i) => p.wait({ seconds: i + 2 }))
const large = p.defineTree('large', p.sequence(...Array.from({ length: 30 }, () => p.sequence(...waits(30)))))

behavior.attach(1, p.defineTree(MARKUP, p.timeLimit({ seconds: 1 }, named())), {
  position: { x: 100, y: 50 },
  note: { MARKUP },
})
behavior.attach(2, large, { position: { x: 300, y: 50 } })

const roundRobin = p.composite('roundRobin', {
  memory: { next: p.key.u8() },
  keepMemory: true,
  tick(_, children, __, memory) {
    const status = children.tick(memory.next)
    if (status !== p.Status.Running) memory.next = (memory.next + 1) % children.count
    return status
  },
})
const impatient = p.decorator('impatient', {
  abortReason: 'it lost patience',
  tick: (_, child) => (child.isRunning() ? p.Status.Failure : child.tick()),
})
const [first, second] = waits(2)
behavior.attach(3, p.defineTree('own', roundRobin(impatient(first), second)), { position: { x: 200, y: 50 } })
const threats = defineSystem('threats', () => ({
  shapes: () => [{ kind: 'circle', x: 250, y: 30, radius: 20, color: 0x00ff00, filled: true }],
}))

const inspector = mountInspector(behavior, { canvas })
const keys = []
addEventListener('keydown', ({ key }) => keys.push(key))
Object.assign(window, { behavior, inspector, keys, threats })
