import type { Simulation } from '../../scaffold/scene.js'
import type { Command } from '../../scaffold/view.js'
import { byId, make, setPressed, setText } from '../dom.js'

/** A button for each of an avatar's commands, which also shows its key. */
export class CommandBar {
  /** An aimed command that waits for a press on the field. */
  armed: Command | undefined
  /** The command whose button is down. */
  held: Command | undefined
  private buttons: { command: Command; button: HTMLElement; label: Element }[] = []
  private readonly onPress: (command: Command) => void

  constructor(onPress: (command: Command) => void) {
    this.onPress = onPress
  }

  list(commands: readonly Command[]): void {
    this.buttons = commands.map((command) => {
      const [label, key] = [make('span', {}), make('kbd', {}, command.code.replace('Key', ''))]
      const button = make('button', { 'data-action': command.action }, label, key)
      // A touch fires no click while another finger is on the field, so use pointerdown, and click only for keys.
      button.addEventListener('pointerdown', (event) => {
        if (event.button !== 0) return
        this.held = command
        this.onPress(command)
      })
      for (const type of ['pointerup', 'pointerleave']) button.addEventListener(type, () => (this.held = undefined))
      // A long press would open a menu.
      button.addEventListener('contextmenu', (event) => event.preventDefault())
      button.addEventListener('click', (event) => event.detail === 0 && this.onPress(command))
      return { command, button, label }
    })
    byId('commands').replaceChildren(...this.buttons.map(({ button }) => button))
    this.held = undefined
    this.arm(undefined)
  }

  arm(armed: Command | undefined): void {
    this.armed = armed
    for (const { command, button, label } of this.buttons) {
      if (command.aimed) setPressed(button, command === armed)
      setText(label, command === armed ? 'Where?' : command.label)
    }
  }

  markQueued(isQueued: (action: string) => boolean): void {
    for (const { command, button } of this.buttons) button.classList.toggle('queued', isQueued(command.action))
  }

  update(simulation: Simulation): void {
    for (const { command, button } of this.buttons) {
      button.classList.toggle('waiting', command.isReady?.(simulation) === false)
    }
  }
}
