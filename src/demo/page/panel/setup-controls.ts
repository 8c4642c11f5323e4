import { capitalise } from '../../scaffold/view-format.js'
import { VIEWS, viewOf } from '../../scenes/views.js'
import { chooseScene, type Request } from '../../setup.js'
import type { App } from '../app.js'
import { byId, make, onClick } from '../dom.js'
import { clearNotice, showError } from '../notice.js'
import type { SceneChoice } from '../run/run.js'

/** The slider's stops: round numbers, evenly spread over six powers of ten. */
const STOPS = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000].flatMap((power) =>
  [1, 2, 3, 5, 7].map((digit) => digit * power),
)

/** Scene, count, variant and seed. Changing any of them starts a new simulation. */
export function connectSetupControls(app: App): void {
  const agents = byId<HTMLInputElement>('agents')
  const slider = byId<HTMLInputElement>('agents-slider')
  const seed = byId<HTMLInputElement>('seed')
  const variant = byId<HTMLSelectElement>('variant')

  const open = (request: Request): void => {
    clearNotice()
    try {
      app.loader.open(chooseScene(request))
    } catch (error) {
      showError('Nothing was changed', error)
      show(app.loader.choice)
    }
  }
  const change = (request: Request): void => {
    const { scene, setup } = app.loader.choice
    open({ scene: scene.name, ...setup, ...request })
  }

  const tabs = VIEWS.map(({ scene }) => {
    const tab = make('button', {}, capitalise(scene.name))
    tab.addEventListener('click', () => {
      const { choice } = app.loader
      if (scene !== choice.scene) open({ scene: scene.name, seed: choice.setup.seed })
    })
    return tab
  })
  byId('scenes').replaceChildren(...tabs)

  function show({ scene, setup }: SceneChoice): void {
    const view = viewOf(scene)
    for (const [index, tab] of tabs.entries()) tab.setAttribute('aria-current', String(VIEWS[index] === view))
    byId('agents-row').hidden = byId('seed-row').hidden = view.fixed ?? false
    byId('auto-row').hidden = view.ignoresPlayer ?? false
    byId('agents-name').textContent = capitalise(view.noun)
    agents.max = String(scene.maxAgents)
    agents.value = String(setup.agents)
    slider.max = String(STOPS.findLastIndex((stop) => stop <= scene.maxAgents))
    slider.value = String(STOPS.findLastIndex((stop) => stop <= setup.agents))
    slider.setAttribute('aria-valuetext', agents.value)
    seed.value = String(setup.seed)
    byId('variant-row').hidden = !scene.variants
    variant.replaceChildren(...(scene.variants ?? []).map((name) => new Option(capitalise(name), name)))
    variant.value = setup.variant ?? scene.variants?.[0] ?? ''
  }

  // A big crowd takes a moment to build, so dragging only previews the count.
  slider.addEventListener('input', () => {
    agents.value = String(STOPS[slider.valueAsNumber])
  })
  slider.addEventListener('change', () => change({ agents: STOPS[slider.valueAsNumber] }))
  agents.addEventListener('change', () => change({ agents: agents.value }))
  seed.addEventListener('change', () => change({ seed: seed.value }))
  variant.addEventListener('change', () => change({ variant: variant.value }))
  onClick('restart', () => change({}))
  app.loader.onChoice(show)
}
