import { button, changeDetector, make, setChildren, styledShadowOf } from '../dom.js'
import { returnFocusAfterClicks } from '../game-focus.js'
import type { EditSession } from './model/edit-session.js'
import type { Workspace } from './model/workspace.js'

const UPDATE_MS = 100
/** How long Undo is offered after Revert. */
const UNDO_MS = 8000
const MARGIN = 10

const STYLES = `
:host { all: initial; position: fixed; z-index: 2147482999; translate: -50% -100%; width: max-content }
.inspector {
  display: grid; gap: 4px; padding: 4px 4px 4px 12px; border: 1px solid var(--warn); border-radius: 9px; box-shadow: 0 2px 12px #0008;
  background: var(--panel); color: var(--text); font: 12px / 1.4 var(--picket-font, system-ui, sans-serif);
}
p { display: flex; align-items: center; gap: 4px }
span { flex: 1; margin-right: 6px; color: var(--warn); font-weight: 600; overflow-wrap: anywhere }
`

const namesOf = (sessions: readonly EditSession[]): string =>
  [...new Set(sessions.map(({ original }) => original.name))].join(', ')

/** Says over the game which trees run an edit, and which have stored work that does not run. */
export class EditMark {
  private readonly host = make('picket-edits' as 'div')
  private readonly lines = make('section', { class: 'inspector', 'aria-label': 'Edited trees', 'aria-live': 'polite' })
  private readonly hasChanged = changeDetector()
  private readonly timer = setInterval(() => this.update(), UPDATE_MS)
  private readonly workspace: Workspace
  private readonly canvas: HTMLCanvasElement | undefined
  private readonly open: (session: EditSession) => void
  private reverted: { readonly sessions: readonly EditSession[]; readonly until: number } | undefined

  constructor(workspace: Workspace, canvas: HTMLCanvasElement | undefined, open: (session: EditSession) => void) {
    this.workspace = workspace
    this.canvas = canvas
    this.open = open
    styledShadowOf(this.host, STYLES).append(this.lines)
    returnFocusAfterClicks(this.host)
    // The game would take these for its own, since it sees only the host.
    this.lines.addEventListener('keydown', (event) => [' ', 'Enter'].includes(event.key) && event.stopPropagation())
    this.update()
  }

  dispose(): void {
    clearInterval(this.timer)
    this.host.remove()
  }

  private update(): void {
    const { edited, unapplied } = this.workspace
    const { sessions = [], until = 0 } = this.reverted ?? {}
    const reverted = performance.now() < until ? sessions.filter((one) => !one.isEdited && !one.isClosed) : []
    if (this.hasChanged([...edited, '', ...unapplied, '', ...reverted])) this.render(edited, unapplied, reverted)
    // The Editor tab says the same, and leaves little of the game in view.
    if (this.lines.firstChild && !document.querySelector('picket-inspector[editing]')) this.place()
    else this.host.remove()
  }

  private render(edited: EditSession[], unapplied: EditSession[], reverted: EditSession[]): void {
    const line = (label: string, sessions: EditSession[], ...buttons: HTMLElement[]): HTMLElement | false =>
      sessions.length > 0 && make('p', {}, make('span', {}, `${label}: ${namesOf(sessions)}`), ...buttons)
    const show = ([first]: EditSession[]): HTMLElement => button('Show', () => this.open(first!))
    const revert = button('Revert', () => this.revert(edited), { title: "Go back to the game's own trees" })
    const undo = button('Undo', () => this.change(reverted, (session) => session.step('undo')))
    setChildren(this.lines, [
      line('Edited', edited, show(edited), revert),
      line('Edit not applied', unapplied, show(unapplied)),
      line('Reverted', reverted, undo),
    ])
  }

  private revert(sessions: readonly EditSession[]): void {
    this.reverted = { sessions, until: performance.now() + UNDO_MS }
    this.change(sessions, (session) => session.revert())
  }

  private change(sessions: readonly EditSession[], act: (session: EditSession) => void): void {
    for (const session of sessions) {
      act(session)
      void session.check()
    }
    this.update()
  }

  /** At the foot of the part of the game that is in the window and not under the panel. */
  private place(): void {
    const parent = document.fullscreenElement ?? document.body
    if (this.host.parentNode !== parent) parent.append(this.host)
    const whole = new DOMRect(0, 0, innerWidth, innerHeight)
    const box = this.canvas?.getBoundingClientRect()
    const game = box?.width ? box : whole
    const panel = document.querySelector('picket-inspector')?.getBoundingClientRect()
    const [left, right] = [Math.max(game.left, 0), Math.min(game.right, innerWidth)]
    const middle = (left + right) / 2
    const isCovered = panel && panel.left < middle && middle < panel.right && panel.bottom > game.top
    const bottom = Math.min(game.bottom, innerHeight, isCovered ? panel.top : Infinity)
    Object.assign(this.host.style, {
      left: `${middle}px`,
      top: `max(${bottom}px - var(--picket-mark-gap, ${MARGIN}px), ${this.host.offsetHeight}px)`,
      maxWidth: `${Math.max(right - left - 2 * MARGIN, 240)}px`,
    })
  }
}
