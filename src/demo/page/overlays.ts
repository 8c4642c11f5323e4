import type { Container } from 'pixi.js'
import { type Camera, createShapeRenderer } from '../../pixi/index.js'
import { byId, capitalise } from './dom.js'
import type { Keyboard } from './keyboard.js'
import type { Run } from './run.js'
import type { OverlayName } from './scene-view.js'

/** An overlay has the same key in every scene. */
const DIGITS: Readonly<Record<OverlayName, number>> = {
  navigation: 1,
  queries: 3,
  perception: 4,
  director: 5,
  detail: 6,
}
/** From afar only so many world units round the middle of the screen are drawn, since shapes are not cheap. */
const MOST_REACH = 900

/** The systems' own debug drawings, with a key and a checkbox each. */
export class Overlays {
  private readonly renderer = createShapeRenderer()
  readonly view: Container = this.renderer.view
  private readonly toggles: { name: OverlayName; row: HTMLElement; box: HTMLInputElement }[]

  constructor(keyboard: Keyboard) {
    this.toggles = (Object.keys(DIGITS) as OverlayName[]).map((name) => {
      const row = document.createElement('label')
      const box = Object.assign(document.createElement('input'), { type: 'checkbox', id: `overlay-${name}` })
      row.append(box, capitalise(name))
      row.appendChild(document.createElement('kbd')).textContent = String(DIGITS[name])
      return { name, row, box }
    })
    byId('overlays').append(...this.toggles.map(({ row }) => row))
    keyboard.onPress(({ code, repeat }) => {
      const toggle = this.toggles.find(({ name, row }) => !row.hidden && code === `Digit${DIGITS[name]}`)
      if (toggle && !repeat) toggle.box.checked = !toggle.box.checked
      return toggle !== undefined
    })
  }

  get shown(): OverlayName[] {
    return this.toggles.filter(({ row, box }) => box.checked && !row.hidden).map(({ name }) => name)
  }

  join({ view }: Run): void {
    byId('overlays').hidden = !view.overlays
    for (const { name, row } of this.toggles) row.hidden = !view.overlays?.[name]
  }

  update({ view, simulation }: Run, camera: Camera): void {
    const { shown } = this
    this.view.visible = shown.length > 0
    if (shown.length === 0) return
    const { x, y, width, height } = camera.bounds
    const [dx, dy] = [Math.max(0, width / 2 - MOST_REACH), Math.max(0, height / 2 - MOST_REACH)]
    const within = { left: x + dx, top: y + dy, right: x + width - dx, bottom: y + height - dy }
    const shapes = shown.flatMap((name) => view.overlays?.[name]?.(simulation, { within }) ?? [])
    this.renderer.update(shapes, camera)
  }
}
