import { messageOf } from '../../core/errors.js'
import type { InspectorTab, OverlayName } from '../api.js'
import { button, iconButton, make, runKeyAction, setAttribute, setSelected, show } from '../dom.js'
import type { InspectorSession } from '../model/session.js'

export const TABS: readonly InspectorTab[] = ['agent', 'events', 'crowd', 'editor']
export const titleOf = (tab: InspectorTab): string => tab[0]!.toUpperCase() + tab.slice(1)

/** The top of the panel: its tabs, the agent picker, and the overlay switches. */
export class Toolbar {
  readonly element: HTMLElement
  tab: InspectorTab = 'agent'
  private readonly tabs: HTMLButtonElement[]
  private readonly chipRow = make('div', { class: 'chips', role: 'group', 'aria-label': 'Overlays' })
  private chips = new Map<OverlayName, HTMLButtonElement>()
  private readonly entity = make('input', { type: 'text', inputmode: 'numeric', 'aria-label': 'Entity' })
  private readonly session: InspectorSession

  constructor(session: InspectorSession, showError: (message?: string) => void, close: () => void, docks: HTMLElement) {
    this.session = session
    this.tabs = TABS.map((tab) => button(titleOf(tab), () => (this.tab = tab), { role: 'tab' }))
    const tabs = make('div', { class: 'tabs', role: 'tablist', 'aria-label': 'View' }, ...this.tabs)
    tabs.addEventListener('keydown', (event) => {
      runKeyAction(event, { ArrowLeft: () => this.stepTab(-1), ArrowRight: () => this.stepTab(1) })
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
      this.chipRow,
      docks,
      iconButton('×', 'Close the inspector', close),
    )
  }

  update(): void {
    const { track, overlays, sources } = this.session
    for (const [i, tab] of this.tabs.entries()) setSelected(tab, TABS[i] === this.tab)
    // A game can create and dispose of its systems at any time.
    const { names } = sources
    if (names.join() !== [...this.chips.keys()].join()) {
      this.chips = new Map(names.map((name, i) => [name, this.createChip(name, i + 1)]))
      this.chipRow.replaceChildren(...this.chips.values())
    }
    for (const [name, chip] of this.chips) {
      setAttribute(chip, 'aria-pressed', overlays.has(name))
      show(chip, sources.has(name))
    }
    const id = track ? `#${track.entity}` : ''
    if (!this.entity.matches(':focus') && this.entity.value !== id) this.entity.value = id
  }

  private stepTab(offset: number): void {
    this.tab = TABS.at((TABS.indexOf(this.tab) + offset) % TABS.length)!
    this.tabs[TABS.indexOf(this.tab)]!.focus()
  }

  private createChip(name: OverlayName, digit: number): HTMLButtonElement {
    const { session } = this
    const label = [digit <= 9 && make('kbd', {}, `${digit}`), make('span', {}, name)]
    return button(label, () => session.setOverlay(name, !session.overlays.has(name)), {
      'aria-label': `${name} overlay`,
      title: `Show the ${name} overlay${digit <= 9 ? ` (${digit})` : ''}`,
    })
  }
}
