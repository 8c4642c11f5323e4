import type { Vec2 } from 'picket-ai'
import type { PlayState } from '../../play-state.js'
import { autoFrame, type Frame, frameOf } from '../../scaffold/scene.js'
import type { Avatar, Command } from '../../scaffold/view.js'
import { byId } from '../dom.js'
import type { CameraRig } from '../field/camera.js'
import type { Run } from '../run/run.js'
import { CommandBar } from './command-bar.js'
import type { Keyboard } from './keyboard.js'
import { PointerGestures } from './pointer-gestures.js'
import { rounded } from './rounded.js'

const DIRECTION_KEYS = {
  left: ['KeyA', 'ArrowLeft'],
  right: ['KeyD', 'ArrowRight'],
  up: ['KeyW', 'ArrowUp'],
  down: ['KeyS', 'ArrowDown'],
}
const STEERING_KEYS = Object.values(DIRECTION_KEYS).flat()
/** How far ahead of the avatar a frame's point is when it is steered by keys, or aims without a pointer. */
const AHEAD = 200

/** Turns keys, presses and buttons into frames, for a scene with an avatar. */
export class AvatarInput {
  /** Where a click or a tap has sent the avatar. */
  destination: Vec2 | undefined
  private run: Run | undefined
  private readonly keyboard: Keyboard
  private readonly camera: CameraRig
  private readonly gestures: PointerGestures
  private readonly automatic = byId<HTMLInputElement>('auto')
  private readonly bar = new CommandBar((command) => this.pressButton(command))
  private readonly actions = new Set<string>()
  private aim: Vec2 | undefined
  private heading: Vec2 = { x: 1, y: 0 }
  private respawns = 0

  constructor(canvas: HTMLCanvasElement, camera: CameraRig, keyboard: Keyboard) {
    this.keyboard = keyboard
    this.camera = camera
    this.gestures = new PointerGestures(canvas, camera.viewport, {
      isActive: () => this.avatar !== undefined,
      onPress: (point) => this.pressField(point),
      onSecondary: (point) =>
        this.queueCommand(
          this.avatar?.commands.find((command) => command.aimed),
          point,
        ),
      onRelease: () => camera.returnToAvatar(false),
      onPinch: () => (this.destination = undefined),
    })
    keyboard.onPress((event) => this.pressKey(event))
  }

  private get avatar(): Avatar | undefined {
    return this.run?.view.avatar
  }

  setRun(run: Run): void {
    this.run = run
    this.respawns = this.avatar?.respawns(run.simulation) ?? 0
    this.destination = this.aim = undefined
    this.actions.clear()
    this.bar.list(this.avatar?.commands ?? [])
    this.bar.update(run.simulation)
  }

  save(): Pick<PlayState, 'avatar' | 'actions'> {
    return {
      avatar: { destination: this.destination, aim: this.aim, heading: this.heading },
      actions: [...this.actions],
    }
  }

  restore({ avatar, actions = [] }: PlayState): void {
    this.destination = avatar?.destination
    this.aim = avatar?.aim
    this.heading = avatar?.heading ?? this.heading
    for (const { action } of this.avatar?.commands ?? []) if (actions.includes(action)) this.actions.add(action)
  }

  /** In a pause, marks the buttons whose commands wait for the next tick. */
  showWaiting(isPaused: boolean): void {
    this.bar.markQueued((action) => isPaused && this.actions.has(action))
  }

  /** Call it after each tick. */
  observe(): void {
    const { avatar, run } = this
    if (!avatar || !run) return
    this.bar.update(run.simulation)
    const respawns = avatar.respawns(run.simulation)
    if (respawns === this.respawns) return
    this.respawns = respawns
    this.destination = undefined
    this.gestures.cancel()
  }

  frame(avatar: Avatar, { simulation }: Run, dt: number): Frame {
    if (this.automatic.checked) {
      this.destination = this.aim = undefined
      this.actions.clear()
      return autoFrame(simulation, dt)
    }
    const actions = new Set(this.actions)
    this.actions.clear()
    for (const command of avatar.commands) {
      const isHeld = this.keyboard.isHeld(command.code) || this.bar.held === command
      if (command.repeats && isHeld) actions.add(command.action)
    }
    const { mouse } = this.gestures
    if (avatar.trigger && mouse) return this.aimedFrame(dt, rounded(mouse), actions, avatar.trigger)
    const { held } = this.gestures
    if (held) this.walkTo(held)
    const isSteered = this.steer()
    if (isSteered) this.destination = undefined
    const pos = avatar.position(simulation)
    const chosen = this.aim ?? this.destination
    const point = chosen ?? (isSteered ? this.ahead(pos) : pos)
    if (!chosen) actions.add('steer')
    this.aim = undefined
    return frameOf(dt, point, [...actions])
  }

  private aimedFrame(dt: number, { x, y }: Vec2, actions: Set<string>, trigger: string): Frame {
    this.destination = undefined
    if (this.gestures.isDown) actions.add(trigger)
    for (const [direction, codes] of Object.entries(DIRECTION_KEYS)) if (this.isHeld(codes)) actions.add(direction)
    return [dt, x, y, ['aim', ...actions]]
  }

  private isHeld(codes: string[]): boolean {
    return codes.some((code) => this.keyboard.isHeld(code))
  }

  /** Takes the heading from the keys. False if they give none. */
  private steer(): boolean {
    const held = (codes: string[]): number => Number(this.isHeld(codes))
    const x = held(DIRECTION_KEYS.right) - held(DIRECTION_KEYS.left)
    const y = held(DIRECTION_KEYS.down) - held(DIRECTION_KEYS.up)
    if (x === 0 && y === 0) return false
    this.heading = { x, y }
    return true
  }

  private ahead({ x, y }: Vec2): Vec2 {
    return rounded({ x: x + this.heading.x * AHEAD, y: y + this.heading.y * AHEAD })
  }

  private pressKey({ code, repeat }: KeyboardEvent): boolean {
    const { avatar, run } = this
    if (!avatar || !run) return false
    if (STEERING_KEYS.includes(code)) {
      this.automatic.checked = false
      if (!repeat) this.camera.returnToAvatar(true)
      return true
    }
    const command = avatar.commands.find((one) => one.code === code)
    if (!repeat) this.queueCommand(command, this.gestures.pointer ?? this.ahead(avatar.position(run.simulation)))
    return command !== undefined
  }

  private pressButton(command: Command): void {
    if (command.aimed) this.bar.arm(this.bar.armed === command ? undefined : command)
    else this.queueCommand(command)
  }

  private pressField(point: Vec2): void {
    this.automatic.checked = false
    const trigger = this.avatar?.trigger
    if (this.bar.armed) {
      this.queueCommand(this.bar.armed, point)
      this.gestures.cancel()
    } else if (trigger && this.gestures.mouse) this.actions.add(trigger)
    else this.walkTo(point)
  }

  private walkTo(point: Vec2): void {
    this.destination = rounded(this.avatar?.nearestFloor?.(this.run!.simulation, point) ?? point)
  }

  private queueCommand(command: Command | undefined, aim?: Vec2): void {
    if (!command) return
    this.automatic.checked = false
    this.actions.add(command.action)
    if (!command.aimed || !aim) return
    this.aim = rounded(aim)
    this.bar.arm(undefined)
  }
}
