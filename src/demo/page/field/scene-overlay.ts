import { createShapeRenderer, type Viewpoint } from 'picket-ai/pixi'
import type { Container } from 'pixi.js'
import { byId } from '../dom.js'
import type { Keyboard } from '../input/keyboard.js'
import type { Run } from '../run/run.js'

/** A scene's own overlay, toggled by the key 6. The inspector's overlays have 1 to 5. */
export class SceneOverlay {
  private readonly renderer = createShapeRenderer()
  readonly view: Container = this.renderer.view
  private readonly row = byId('own-overlay-row')
  private readonly box = byId<HTMLInputElement>('own-overlay')

  constructor(keyboard: Keyboard) {
    keyboard.onPress(({ code, repeat }) => {
      if (this.row.hidden || code !== 'Digit6') return false
      if (!repeat) this.box.checked = !this.box.checked
      return true
    })
  }

  get isShown(): boolean {
    return this.box.checked && !this.row.hidden
  }

  setRun({ view }: Run): void {
    this.row.hidden = !view.overlay
    byId('own-overlay-name').textContent = view.overlay?.label ?? ''
  }

  update({ view, simulation }: Run, camera: Viewpoint): void {
    this.view.visible = this.isShown
    if (this.isShown) this.renderer.update(view.overlay!.shapes(simulation), camera)
  }
}
