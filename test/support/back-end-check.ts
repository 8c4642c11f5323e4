// Runs before each file of the projects `compiled` and `interpreted`, and fails one whose trees miss a back end.
import { relative, sep } from 'node:path'
import { afterAll, expect, inject } from 'vitest'
import { misuseOf, watchBackEnds } from './back-ends.js'

const used = watchBackEnds()

afterAll(() => {
  const file = relative('.', expect.getState().testPath).replaceAll(sep, '/')
  const misuse = misuseOf(used, inject('backend'), inject('treeless').includes(file))
  if (misuse) throw new Error(`${file} ${misuse}`)
})
