import { messageOf } from '../../core/errors.js'
import type { InspectorTab, OverlayName } from '../api.js'
import { button, iconButton, make, setAttribute } from '../dom.js'
import { OVERLAYS } from '../model/overlays.js'
import type { InspectorSession } from '../model/session.js'

export const TABS: readonly InspectorTab[] = ['agent', 'events', 'crowd', 'editor']
export const titleOf = (tab: InspectorTab): string => tab[0]!.toUpperCase() + tab.slice(1)

/** The top of the panel: its tabs, the agent picker, and the overlay switches. */
export class Toolbar {
  readonly element: HTMLElement
  tab: InspectorTab = 'agent'
  private readonly tabs: HTMLButtonElement[]
  private readonly chips = new Map<OverlayName, HTMLButtonElement>()
  private readonly entity = make('input', { type: 'text', inputmode: 'numeric', 'aria-label': 'Entity' })
  private readonly session: InspectorSession

  constructor(session: InspectorSession, showError: (message?: string) => void, close: () => void) {
    this.session = session
    this.tabs = TABS.map((tab) => button(titleOf(tab), () => (this.tab = tab), { role: 'tab' }))
    const tabs = make('div', { class: 'tabs', role: 'tablist', 'aria-label': 'View' }, ...this.tabs)
    tabs.addEventListener('keydown', (event) => {
      const offset = { ArrowLeft: -1, ArrowRight: 1 }[event.key]
      if (!offset) return
      event.preventDefault()
      this.tab = TABS.at((TABS.indexOf(this.tab) + offset) % TABS.length)!
      this.tabs[TABS.indexOf(this.tab)]!.focus()
    })
    this.entity.addEventListener('change', () => {
      const typed = this.entity.value.trim().replace(/^#/, '')
      try {
        if (typed !== '') session.select(/^\d+$/.test(typed) ? Number(typed) : (typed as never))
        showError()
      } catch (error) {
        showError(messageOf(error))
      }
    })
    for (const [i, name] of OVERLAYS.entries()) {
      const chip = button('', () => session.setOverlay(name, !session.overlays.has(name)), {
        'aria-label': `${name} overlay`,
        title: `Show the ${name} overlay (${i + 1})`,
      })
      chip.append(make('kbd', {}, `${i + 1}`), make('span', {}, name))
      this.chips.set(name, chip)
    }
    this.element = make(
      'div',
      { class: 'toolbar' },
      make('h2', {}, 'Inspector'),
      tabs,
      make(
        'div',
        { class: 'picker' },
        iconButton('‹', 'Previous agent', () => session.selectNext(-1)),
        this.entity,
        iconButton('›', 'Next agent', () => session.selectNext(1)),
      ),
      make('div', { class: 'chips', role: 'group', 'aria-label': 'Overlays' }, ...this.chips.values()),
      iconButton('×', 'Close the inspector', close),
    )
  }

  update(): void {
    const { track, overlays, sources } = this.session
    for (const [i, tab] of this.tabs.entries()) {
      setAttribute(tab, 'aria-selected', TABS[i] === this.tab)
      setAttribute(tab, 'tabindex', TABS[i] === this.tab ? '0' : '-1')
    }
    for (const [name, chip] of this.chips) {
      setAttribute(chip, 'aria-pressed', overlays.has(name))
      chip.toggleAttribute('hidden', !sources.has(name))
    }
    const id = track ? `#${track.entity}` : ''
    if (!this.entity.matches(':focus') && this.entity.value !== id) this.entity.value = id
  }
}
