import type { Setting } from '../../scaffold/view.js'
import { byId, make, onClick, setPressed, setText } from '../dom.js'
import type { Run } from '../run/run.js'

/** A row of buttons for each of a scene's settings, and its own button. A choice is sent as an action in the next frame of input. */
export class Settings {
  isButtonPending = false
  private run: Run | undefined
  private readonly pending = new Map<Setting, string>()
  private buttons: { setting: Setting; action: string; button: HTMLElement }[] = []

  constructor() {
    onClick('action', () => {
      this.isButtonPending = !this.isButtonPending
      this.update()
    })
  }

  /** With `keep`, the previous run's choices are applied to the new run in its first frame. */
  setRun(run: Run, keep: boolean): void {
    const settings = run.view.settings ?? []
    const kept = keep ? settings.map((setting) => [setting, this.chosen(setting)] as const) : []
    this.run = run
    this.pending.clear()
    this.isButtonPending = false
    this.buttons = []
    byId('action').hidden = !run.view.button
    byId('settings').hidden = settings.length === 0
    byId('settings').replaceChildren(...settings.map((setting) => this.createRow(setting)))
    for (const [setting, action] of kept) this.choose(setting, action)
    this.update()
  }

  /** The actions that wait for a tick. */
  get actions(): string[] {
    const { button } = this.run!.view
    return [...this.pending.values(), ...(button && this.isButtonPending ? [button.action] : [])]
  }

  takeActions(): string[] {
    const { actions } = this
    this.pending.clear()
    this.isButtonPending = false
    return actions
  }

  /** Takes up those of a saved scene's waiting actions that are its own. */
  restore(actions: readonly string[]): void {
    for (const { setting, action } of this.buttons) if (actions.includes(action)) this.choose(setting, action)
    this.isButtonPending = actions.some((action) => action === this.run!.view.button?.action)
    this.update()
  }

  update(): void {
    const { view, simulation } = this.run!
    for (const { setting, action, button } of this.buttons) setPressed(button, this.chosen(setting) === action)
    setText(byId('action'), view.button?.label(simulation, this.isButtonPending) ?? '')
  }

  private chosen(setting: Setting): string {
    return this.pending.get(setting) ?? setting.chosen(this.run!.simulation)
  }

  private choose(setting: Setting, action: string): void {
    if (action === setting.chosen(this.run!.simulation)) this.pending.delete(setting)
    else this.pending.set(setting, action)
  }

  private createRow(setting: Setting): HTMLElement {
    const group = make('div', { class: 'segments', role: 'group', 'aria-label': setting.label })
    for (const [action, label] of Object.entries(setting.choices)) {
      const button = group.appendChild(make('button', { 'data-action': action }, label))
      button.addEventListener('click', () => {
        if (setting.stopsAutoPlayer) byId<HTMLInputElement>('auto').checked = false
        this.choose(setting, action)
      })
      this.buttons.push({ setting, action, button })
    }
    return make('div', { class: 'row' }, make('span', {}, setting.label), group)
  }
}
