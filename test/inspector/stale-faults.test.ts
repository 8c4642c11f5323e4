import { expect, test } from 'vitest'
import { Drafts } from '../../src/inspector/editor/model/drafts.js'
import { NodeEditor } from '../../src/inspector/editor/model/node-editor.js'
import { Workspace } from '../../src/inspector/editor/model/workspace.js'
import { memoryStorage } from '../support/memory-storage.js'
import { guard, sentry } from './sentry.js'

test('no node is marked with a fault between an edit that moves the faulty one and its check', async () => {
  const store = memoryStorage()
  const workspace = new Workspace(sentry().behavior, {}, new Drafts('game', () => store))
  workspace.sync()
  const session = workspace.open(guard)
  const marked = () => session.currentFaults.map(({ path }) => path)
  session.write({ text: session.version.text.replace('220', '"far"') })
  await session.check()
  expect(marked()).toEqual([[0, 0, 1, 0]])
  const editor = new NodeEditor(session, workspace.runtime.blackboard.keys)
  editor.selected = [0, 0, 1]
  editor.step('up')()
  expect(marked()).toEqual([])
  await session.check()
  expect(marked()).toEqual([[0, 0, 0, 0]])
})
