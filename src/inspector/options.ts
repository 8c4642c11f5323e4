import { isRecord } from '../core/data.js'
import { checkOptions, PicketError } from '../core/errors.js'
import { checkedFunction, checkedNumber, refuseSetting } from '../core/settings.js'
import type { Runtime } from '../runtime/runtime.js'
import type { EditorFile, InspectorOptions, ReplayOptions } from './api.js'
import { overlayNames } from './model/overlays.js'

const CALLBACKS = [
  'toScreen',
  'toWorld',
  'viewProjection',
  'canPick',
  'colorOf',
  'pause',
  'resume',
  'step',
  'isPaused',
  'onReplace',
] as const
const ELEMENTS = ['canvas', 'container'] as const
const OTHERS = [
  'position',
  'up',
  'agentHeight',
  'ticks',
  'overlays',
  'overlayReach',
  'shortcuts',
  'nodes',
  'files',
  'storageKey',
  'consumePicks',
  'replay',
  'resumeEdits',
]

/** Includes the editor's options, since the editor may load much later. The recorder checks its own. */
export function checkInspectorOptions(runtime: Runtime, options: InspectorOptions): void {
  checkOptions('mountInspector', options, [...CALLBACKS, ...ELEMENTS, ...OTHERS])
  const { overlays = {}, overlayReach = Infinity, nodes = [], files = [], storageKey = '' } = options
  for (const name of CALLBACKS) checkedFunction(name, options[name])
  if (!options.pause !== !options.resume) throw new PicketError('pause and resume must be given together')
  checkCamera(options)
  if (options.replay !== undefined) checkReplay(options.replay)
  checkFlag('consumePicks', options.consumePicks ?? false)
  checkOptions('overlays', overlays, overlayNames(runtime))
  for (const name of Object.keys(overlays)) checkedFunction(`overlays.${name}`, overlays[name])
  checkedNumber('overlayReach', overlayReach, { above: 0, unlimited: true })
  checkFlag('shortcuts', options.shortcuts)
  checkFlag('resumeEdits', options.resumeEdits)
  if (typeof nodes !== 'object' || nodes === null) refuseSetting('nodes', 'a list or a module', nodes)
  if (typeof storageKey !== 'string') refuseSetting('storageKey', 'a string', storageKey)
  if (!Array.isArray(files)) refuseSetting('files', 'a list', files)
  for (const [index, file] of files.entries()) checkFile(`files[${index}]`, file)
  if (typeof document === 'undefined') throw new PicketError('mountInspector needs a page; createRecorder does not')
  for (const name of ELEMENTS) {
    if (options[name] !== undefined && !(options[name] instanceof HTMLElement))
      refuseSetting(name, 'an element', options[name])
  }
}

function checkFlag(name: string, value: unknown): void {
  if (value !== undefined && typeof value !== 'boolean') refuseSetting(name, 'true or false', value)
}

function checkReplay(replay: ReplayOptions): void {
  checkOptions('replay', replay, ['update', 'columns', 'onRewind', 'seconds', 'megabytes'])
  checkedFunction('replay.update', replay.update ?? null)
  checkedFunction('replay.onRewind', replay.onRewind)
  for (const name of ['seconds', 'megabytes'] as const)
    if (replay[name] !== undefined) checkedNumber(`replay.${name}`, replay[name], { above: 0 })
}

function checkCamera({ viewProjection, up, toScreen, toWorld, agentHeight }: InspectorOptions): void {
  if (viewProjection && up === undefined) throw new PicketError('viewProjection needs the option "up": "y" or "z"')
  if (viewProjection && (toScreen || toWorld))
    throw new PicketError('viewProjection takes the place of toScreen and toWorld, so give one or the other')
  if (agentHeight === undefined) return
  checkedNumber('agentHeight', agentHeight, { min: 0 })
  if (!viewProjection) throw new PicketError('agentHeight needs the option "viewProjection"')
}

function checkFile(name: string, given: EditorFile): void {
  if (!isRecord(given)) refuseSetting(name, '{ file, text, tree }', given)
  const { file, text, tree } = given
  if (typeof file !== 'string') refuseSetting(`${name}.file`, 'a name', file)
  if (typeof text !== 'string' && typeof text !== 'function') refuseSetting(`${name}.text`, 'text or a function', text)
  if (!isRecord(tree) || !('root' in tree || 'reload' in tree))
    refuseSetting(`${name}.tree`, 'a tree or a live tree', tree)
}
