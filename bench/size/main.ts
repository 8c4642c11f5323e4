// Prints what a game ships: trees and the behavior system, then what each further import adds.
import { figure, table } from '../output/table.js'
import { gzippedSize, type Imports, TREES } from './bundle.js'

const EXTRAS: Record<string, Imports> = {
  Snapshots: { 'picket-ai': ['takeSnapshot', 'restoreSnapshot'] },
  Checkpoints: { 'picket-ai': ['createCheckpoints'] },
  'Observers and timers': { 'picket-ai': ['when', 'isSet', 'wait', 'cooldown', 'service'] },
  'State trees': { 'picket-ai/state-tree': ['stateTree', 'state', 'transition'] },
  'Tree files, with every stock node': { 'picket-ai/formats': ['loadTree'] },
  Expressions: { 'picket-ai/expr': ['check', 'act', 'expr'] },
  'The SIMD back end': { 'picket-ai/simd': ['createSimd'] },
  Perception: { 'picket-ai/perception': ['createPerception'] },
  'Navigation on a grid': {
    'picket-ai/spatial': ['createWalls'],
    'picket-ai/navigation': ['createNavGrid', 'createNavigation', 'moveTo'],
  },
  'Navigation on a stored 3D navmesh': {
    'picket-ai/navmesh': ['decodeNavMesh'],
    'picket-ai/navigation': ['createNavigation', 'moveTo'],
  },
  'The same, building it with navcat': {
    'picket-ai/navmesh': ['buildNavMesh'],
    'picket-ai/navigation': ['createNavigation', 'moveTo'],
  },
  'Tiled and LDtk levels': { 'picket-ai/levels': ['loadLevel'] },
  Queries: { 'picket-ai/eqs': ['createQueries', 'runQuery'] },
  'The director': { 'picket-ai/director': ['createDirector', 'withToken'] },
}

const base = await gzippedSize(process.cwd(), TREES)
const rows = [['Trees and the behavior system', figure(base / 1000, 1)]]
for (const [name, imports] of Object.entries(EXTRAS)) {
  const size = await gzippedSize(process.cwd(), TREES, imports)
  rows.push([name, `+${figure((size - base) / 1000, 1)}`])
}
console.log(
  table(
    [
      ['Import', ([name]) => name!],
      ['kB gzipped', ([, size]) => size!],
    ],
    rows,
  ),
)
