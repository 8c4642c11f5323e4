import { messageOf } from '../../../core/errors.js'
import { viewOf } from '../../scenes/views.js'
import { chooseScene, type Request } from '../../setup.js'
import { showError, showInfo } from '../notice.js'
import type { SceneChoice } from './run.js'

const FIELDS = ['scene', 'agents', 'seed', 'variant'] as const

/** The scene that the URL asks for. Each bad field is reported and gets its default; the good ones are kept. */
export function readUrl(): SceneChoice {
  const query = new URLSearchParams(location.search)
  const request: Request = {}
  const faults: string[] = []
  for (const field of FIELDS) {
    const value = query.get(field)
    if (value === null) continue
    try {
      chooseScene({ ...request, [field]: value })
      request[field] = value
    } catch (error) {
      faults.push(messageOf(error))
    }
  }
  const { scene, setup } = chooseScene(request)
  const tooMany = viewOf(scene).fixed && setup.agents !== scene.defaultAgents
  if (tooMany) showInfo(`The ${scene.name} scene shows one agent, so "agents" was ignored.`)
  if (faults.length > 0) showError('Part of the address was ignored', faults.join('\n'))
  return { scene, setup: tooMany ? { ...setup, agents: scene.defaultAgents } : setup }
}

/** The present address, with the fields of this choice. */
export function urlOf({ scene, setup }: SceneChoice): string {
  const url = new URL(location.href)
  const values = { ...setup, scene: scene.name }
  for (const field of FIELDS) {
    const value = values[field]
    if (value === undefined) url.searchParams.delete(field)
    else url.searchParams.set(field, String(value))
  }
  return url.href
}
