import { expect, test } from 'vitest'
import { HandleTable } from '../../src/state/handles.js'

test.each([1, 2, 3, 4])(
  'an entity that its hooks remove %i deep is reported once, and its id is then free',
  (depth) => {
    const handles = new HandleTable(() => true)
    const reported = []
    handles.listeners.add((entity) => reported.push(entity))
    const remove = (left) =>
      handles.remove(7, () => {
        expect(handles.exists(7)).toBe(false)
        if (left === 1) return
        remove(left - 1)
        expect(handles.exists(7)).toBe(true)
      })
    remove(depth)
    expect(reported).toEqual([7])
    expect(handles.exists(7)).toBe(true)
  },
)
