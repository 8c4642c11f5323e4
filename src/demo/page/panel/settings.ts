import type { Setting } from '../../scaffold/view.js'
import { byId, make, setPressed } from '../dom.js'
import type { Run } from '../run/run.js'

/** A row of buttons for each of a scene's settings. A choice is sent as an action in the next frame of input. */
export class Settings {
  private run: Run | undefined
  private readonly pending = new Map<Setting, string>()
  private buttons: { setting: Setting; action: string; button: HTMLElement }[] = []

  /** With `keep`, the previous run's choices are applied to the new run in its first frame. */
  setRun(run: Run, keep: boolean): void {
    const settings = run.view.settings ?? []
    const kept = keep ? settings.map((setting) => [setting, this.chosen(setting)] as const) : []
    this.run = run
    this.pending.clear()
    this.buttons = []
    byId('settings').hidden = settings.length === 0
    byId('settings').replaceChildren(...settings.map((setting) => this.createRow(setting)))
    for (const [setting, action] of kept) this.choose(setting, action)
    this.update()
  }

  get hasActions(): boolean {
    return this.pending.size > 0
  }

  takeActions(): string[] {
    const actions = [...this.pending.values()]
    this.pending.clear()
    return actions
  }

  update(): void {
    for (const { setting, action, button } of this.buttons) setPressed(button, this.chosen(setting) === action)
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
    return make('div', { class: 'row' }, setting.label, group)
  }
}
