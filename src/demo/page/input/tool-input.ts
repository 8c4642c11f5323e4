import type { PlayState } from '../../play-state.js'
import { autoFrame, type Frame, frameOf } from '../../scaffold/scene.js'
import type { Tool, ToolState, ToolUse } from '../../scaffold/view-tools.js'
import { byId, make, setPressed } from '../dom.js'
import type { CameraRig } from '../field/camera.js'
import { showHint } from '../field/hint.js'
import { icon } from '../icon.js'
import type { Run } from '../run/run.js'
import { DragGestures } from './drag-gestures.js'
import type { Keyboard } from './keyboard.js'

const ARROWS = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown']
/** CSS pixels a millisecond. */
const PAN_SPEED = 0.7

/** Turns gestures and keys into frames, for a scene with tools. */
export class ToolInput {
  private run: Run | undefined
  private tool: Tool | undefined
  private buttons: { tool: Tool; button: HTMLElement }[] = []
  private queue: ToolUse[] = []
  private readonly camera: CameraRig
  private readonly keyboard: Keyboard
  private readonly gestures: DragGestures
  private readonly automatic = byId<HTMLInputElement>('auto')

  constructor(canvas: HTMLCanvasElement, camera: CameraRig, keyboard: Keyboard) {
    this.camera = camera
    this.keyboard = keyboard
    this.gestures = new DragGestures(canvas, camera.viewport, {
      isActive: () => this.tool !== undefined,
      onTap: (gesture) => this.use(this.tool!.onTap(this.run!.simulation, gesture)),
      onDrag: (gesture, isFirst) => this.use(this.tool!.onDrag?.(gesture, isFirst) ?? []),
      onDragEnd: (gesture) => this.use(this.tool!.onDragEnd?.(gesture) ?? []),
    })
    keyboard.onPress((event) => this.pressKey(event))
  }

  /** How many uses of a tool wait for a frame. */
  get waiting(): number {
    return this.queue.length
  }

  get state(): ToolState | undefined {
    return this.tool && { name: this.tool.name, drag: this.gestures.drag, hover: this.gestures.hover }
  }

  /** A restart keeps the tool. */
  setRun(run: Run): void {
    const { tools = [] } = run.view
    this.run = run
    this.queue = []
    this.buttons = tools.map((tool) => {
      const title = `${tool.label} (${tool.code.replace('Key', '')})`
      const button = make('button', { 'data-tool': tool.name, title }, icon(tool.icon), tool.label)
      button.addEventListener('click', () => this.choose(tool))
      return { tool, button }
    })
    byId('tools').replaceChildren(...this.buttons.map(({ button }) => button))
    this.choose(tools.find((tool) => tool === this.tool) ?? tools[0])
  }

  restore({ tool: name }: PlayState): void {
    this.choose(this.run?.view.tools?.find((tool) => tool.name === name) ?? this.tool)
  }

  /** Moves the camera by the arrow keys. Call it once a frame. */
  pan(milliseconds: number): void {
    const [left, right, up, down] = ARROWS.map((code) => Number(this.keyboard.isHeld(code)))
    const step = PAN_SPEED * Math.min(milliseconds, 100)
    if (this.tool && (left !== right || up !== down)) this.camera.pan((left! - right!) * step, (up! - down!) * step)
  }

  frame({ simulation }: Run, dt: number): Frame {
    const use = this.queue.shift()
    if (use) return frameOf(dt, use.point, use.actions)
    return this.automatic.checked && dt > 0 ? autoFrame(simulation, dt) : [dt, 0, 0]
  }

  private choose(chosen: Tool | undefined): void {
    this.tool = chosen
    this.gestures.cancel()
    for (const { tool, button } of this.buttons) setPressed(button, tool === chosen)
    if (chosen) showHint(chosen.hint)
  }

  private use(uses: readonly ToolUse[]): void {
    // The automatic player plays on while the visitor only paints.
    if (uses.some(({ takesOver }) => takesOver)) this.automatic.checked = false
    this.queue.push(...uses)
  }

  private pressKey({ code, repeat }: KeyboardEvent): boolean {
    if (!this.tool || document.querySelector('dialog[open]')) return false
    const { tools = [], shortcuts = {} } = this.run!.view
    const [tool, action] = [tools.find((one) => one.code === code), shortcuts[code]]
    if (tool && !repeat) this.choose(tool)
    if (action && !repeat) this.use([{ point: { x: 0, y: 0 }, actions: [action], takesOver: true }])
    return tool !== undefined || action !== undefined || ARROWS.includes(code)
  }
}
