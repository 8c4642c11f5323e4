// Ten guards, 20 to 200 steps from a player, with the editor filling the window. `?form=` picks their tree.
import * as expressions from '../../../src/expr/index.js'
import { loadTree, runScript } from '../../../src/formats/index.js'
import * as picket from '../../../src/index.js'
import { mountInspector } from '../../../src/inspector/index.js'

const { action, condition, defineTree, key, param, reactiveSelector, reactiveSequence, Status } = picket
const doing = (name) => (bb) => {
  bb.doing = name
  return Status.Running
}
const [Chase, Patrol, Flee] = ['Chase', 'Patrol', 'Flee'].map((name) => action(name, doing(name)))
const IsNear = condition('IsNear', {
  params: { range: param.number({ min: 0 }) },
  check: (bb, { range }) => bb.distance <= range,
})
const nodes = [Chase, Patrol, Flee, IsNear]
const query = new URLSearchParams(location.search)
const range = Number(query.get('range') ?? 60)

const mdsl = 'root { action [Patrol] }'
const json = JSON.stringify({
  version: 1,
  root: {
    type: 'reactiveSelector',
    children: [
      {
        type: 'reactiveSequence',
        children: [
          { type: 'IsWithin', params: { range } },
          { type: 'check', params: { code: 'sight > 0' } },
          { type: 'Chase' },
        ],
      },
      { type: 'Patrol' },
    ],
  },
  leaves: { IsWithin: { params: { range: { type: 'number' } }, check: 'distance <= range' } },
})
const withCode = { file: 'guard.json', nodes: { ...expressions, Chase, Patrol } }
const files = {
  expressions: { ...withCode, text: json, tree: loadTree(json, withCode) },
  mdsl: { file: 'guard.mdsl', text: mdsl, nodes, tree: loadTree(mdsl, { nodes }) },
  script: {
    file: 'guard.js',
    text: "BT.AddAction(doing('Patrol'))",
    globals: { doing },
    tree: runScript(({ BT }) => BT.AddAction(doing('Patrol')), { file: 'guard.js' }),
  },
}
const tree =
  files[query.get('form')]?.tree ??
  defineTree('guard', reactiveSelector(reactiveSequence(IsNear({ range }), Chase()), Patrol()))

const blackboard = {
  distance: key.f32(),
  sight: key.f32(100),
  doing: key.object(),
  target: key.entity(),
  mood: key.enum(['calm', 'angry']),
}
const behavior = picket.createBehaviorEngine({ blackboard, backend: 'interpreted' })
const guards = Array.from({ length: 10 }, (_, id) => id)
for (const guard of guards) behavior.attach(guard, tree, { distance: 20 * (guard + 1) })

const inspector = mountInspector(behavior, { nodes: [Flee], files: Object.values(files) })
inspector.open(query.get('tab') ?? 'editor')
Object.assign(document.querySelector('picket-inspector').style, { height: '100dvh', maxHeight: 'none' })
window.inspector = inspector

/** The first letter of what each guard does. */
window.crowd = () => {
  behavior.tick(0.1)
  return guards.map((guard) => behavior.get(guard, 'doing')[0]).join('')
}
