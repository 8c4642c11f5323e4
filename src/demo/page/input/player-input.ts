import type { PlayState } from '../../play-state.js'
import { type Frame, withActions } from '../../scaffold/scene.js'
import { byId } from '../dom.js'
import type { CameraRig } from '../field/camera.js'
import { Settings } from '../panel/settings.js'
import type { Run } from '../run/run.js'
import { AvatarInput } from './avatar-input.js'
import type { Keyboard } from './keyboard.js'
import { PointerInput } from './pointer-input.js'
import { ToolInput } from './tool-input.js'

/** All that goes into a frame: the scene's settings, and the pointer, the avatar or the tools, whichever it uses. */
export class PlayerInput {
  readonly pointer: PointerInput
  readonly avatar: AvatarInput
  readonly tools: ToolInput
  readonly settings: Settings = new Settings()
  private readonly automatic = byId<HTMLInputElement>('auto')

  constructor(canvas: HTMLCanvasElement, camera: CameraRig, keyboard: Keyboard) {
    this.pointer = new PointerInput(canvas, camera.viewport)
    this.avatar = new AvatarInput(canvas, camera, keyboard)
    this.tools = new ToolInput(canvas, camera, keyboard)
  }

  setRun(run: Run, isNewScene: boolean, play: PlayState | undefined): void {
    this.pointer.setRun(run, isNewScene)
    this.avatar.setRun(run)
    this.tools.setRun(run)
    this.settings.setRun(run, !isNewScene && !play)
    if (!play) return
    this.automatic.checked = play.automatic ?? this.automatic.checked
    this.pointer.restore(run, play)
    this.avatar.restore(play)
    this.tools.restore(play)
    this.settings.restore(play.actions ?? [])
  }

  frame(run: Run, dt: number): Frame {
    const { avatar, tools } = run.view
    const frame = avatar ? this.avatar.frame(avatar, run, dt) : (tools ? this.tools : this.pointer).frame(run, dt)
    return withActions(frame, this.settings.takeActions())
  }

  save(run: Run): Partial<PlayState> {
    const { avatar, tools } = run.view
    const own: Partial<PlayState> = avatar
      ? this.avatar.save()
      : tools
        ? { tool: this.tools.state?.name }
        : this.pointer.save(run)
    return { automatic: this.automatic.checked, ...own, actions: [...(own.actions ?? []), ...this.settings.actions] }
  }
}
