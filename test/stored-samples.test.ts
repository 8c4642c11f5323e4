// Opens the samples of what is kept in the browser's storage, and of the files that only tools read.
import { expect, test, vi } from 'vitest'
import { loadBaseline } from '../bench/output/baseline.js'
import { readMocks } from '../src/cli/mocks.js'
import { readRecording } from '../src/demo/files.js'
import { OWN_KEY, storedRecordings, storeRecording } from '../src/demo/page/run/stored-recordings.js'
import { toOutline } from '../src/formats/index.js'
import { Drafts } from '../src/inspector/editor/model/drafts.js'
import { Workspace } from '../src/inspector/editor/model/workspace.js'
import { readPreferences, writePreference } from '../src/inspector/preferences.js'
import { sentry } from './inspector/sentry.js'
import { fixture } from './support/tree-files.js'

const entriesOf = (name) => JSON.parse(fixture(`storage/${name}.json`))
const bytesOf = (text) => new TextEncoder().encode(text)

/** As in a browser, its entries are its own properties. */
function useStorage(entries = {}) {
  const storage = Object.create({
    getItem: (key) => storage[key] ?? null,
    setItem: (key, value) => Reflect.set(storage, key, value),
    removeItem: (key) => delete storage[key],
  })
  vi.stubGlobal('localStorage', Object.assign(storage, entries))
  return storage
}

test("the panel's layout of version 1 opens, and is written the same", () => {
  const layout = { dock: 'side', width: 37.5, height: 62.1, nodes: 'list', form: 'pane' }
  useStorage(entriesOf('layout-version-1'))
  expect(readPreferences()).toEqual(layout)
  const storage = useStorage()
  for (const [name, value] of Object.entries(layout)) writePreference(name, value)
  expect({ ...storage }).toEqual(entriesOf('layout-version-1'))
})

test('a damaged layout gives the defaults', () => {
  useStorage(Object.fromEntries(Object.keys(entriesOf('layout-version-1')).map((key) => [key, '101'])))
  expect(readPreferences()).toEqual({ dock: 'bottom', nodes: 'graph', form: 'card' })
})

function openEditor(storage) {
  const { behavior, agent } = sentry()
  const workspace = new Workspace(behavior, {}, new Drafts('picket-editor:/', () => storage))
  const session = workspace.open(behavior.treeOf(agent))
  return { session, running: () => toOutline(behavior.treeOf(agent)) }
}

test.each(['drafts-0.1.0', 'drafts-version-1'])('%s opens: its valid edit runs, and its faulty one is kept', (name) => {
  const storage = useStorage(entriesOf(name))
  const { session, running } = openEditor(storage)
  expect(running()).toContain('Near(230)')
  expect([session.version.text.includes('"far"'), session.faults.length]).toEqual([true, 1])
  expect({ ...storage }).toEqual(entriesOf('drafts-version-1'))
})

test('a draft of a later version is not opened, and outlasts an edit and its revert', () => {
  const [[key, text]] = Object.entries(entriesOf('drafts-version-1'))
  const later = JSON.stringify([{ ...JSON.parse(text)[0], version: 2 }])
  const storage = useStorage({ [key]: later })
  const { session } = openEditor(storage)
  expect([session.isEdited, session.outdated]).toEqual([false, undefined])
  session.write({ text: session.version.text.replace('220', '240') })
  expect(JSON.parse(storage[key]).map(({ version }) => version)).toEqual([2, 1])
  session.revert()
  expect(storage[key]).toBe(later)
})

test('a recording that the demo kept in version 1 opens, and is written the same', () => {
  const entries = entriesOf('recording-version-1')
  const storage = useStorage(entries)
  const [[key, { name, text, summary }]] = storedRecordings()
  const { scene, frames } = readRecording(bytesOf(text))
  expect([name, scene, frames.length]).toEqual(['picket-lab-input.json', 'lab', 2])
  storeRecording({ name, text, summary })
  expect(storage[OWN_KEY]).toBe(entries[key])
})

test('a kept recording opens without a version, but not with a later one', () => {
  const entry = JSON.parse(Object.values(entriesOf('recording-version-1'))[0])
  const withVersion = (version) => JSON.stringify({ ...entry, version })
  useStorage({ 'picket-recording:1': withVersion(undefined), 'picket-recording:2': withVersion(2) })
  expect(storedRecordings().map(([key]) => key)).toEqual(['picket-recording:1'])
})

test('a file of mocks opens', () => {
  const mocks = readMocks(bytesOf(fixture('mocks/0.1.0.json')), 'mocks.json')
  expect([...mocks].map(([name, { kind, script }]) => `${name} ${kind} ${script}`)).toEqual([
    'SeesPlayer fact FFSS',
    'HasAmmo condition SF',
    'Chase action RRS',
  ])
})

test("the benchmark's baseline of version 1 opens", () => {
  const { machine, rows } = loadBaseline('test/fixtures/baselines/version-1.json')
  expect([machine, rows.map(({ subject, nsPerAgentTick }) => [subject, nsPerAgentTick])]).toEqual([
    'a sample',
    [
      ['picket', 40],
      ['hand-written', 20],
    ],
  ])
})
