import * as p from '../../../src/engine.ts'
import { mountInspector } from '../../../src/inspector/index.ts'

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

const inspector = mountInspector(behavior, { canvas })
const keys = []
addEventListener('keydown', ({ key }) => keys.push(key))
Object.assign(window, { behavior, inspector, keys })
