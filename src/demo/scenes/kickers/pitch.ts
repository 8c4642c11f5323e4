import type { Vec2 } from 'picket-ai'
import type { Field, Points } from '../../scaffold/field.js'
import { BALL_RADIUS, type Ball, ballAt, isStill, launch, moveBall } from './ball.js'

export const KICKER_RADIUS = 12
export const KICKER_STATES: readonly string[] = ['WaitForBall', 'GoToBall', 'Rest']
export const WAITING = 0
export const GOING = 1
export const RESTING = 2

/** What `kind` holds. The left team plays toward the right-hand goal. */
export const Kind = { Plain: 0, Shy: 1, Aggressive: 2, LeftTeam: 3, RightTeam: 4 } as const

const SHOVE_SPEED = 420
const SHOVE_DRAG = 4
/** How far ahead a kicker can reach someone. */
const SHOVE_REACH = KICKER_RADIUS * 3.5
const THROW_IN = { after: 1.5, speed: 420, lift: 260 }

/** The kickers' bodies and the ball: all of the scene that is not AI. Columns are indexed by entity. */
export class Pitch {
  readonly width: number
  readonly height: number
  /** The height of each goal's mouth, in the middle of the left and right walls. */
  readonly goalSize: number
  readonly kickers: number[] = []
  readonly position: Points
  /** The velocity of a kicker that has been kicked away. */
  readonly knock: Points
  readonly state: Uint8Array
  readonly kind: Uint8Array
  readonly ball: Ball
  /** `control` is the team that kicked last (0 left, 1 right), or -1. */
  readonly tally: Record<'kicks' | 'shoves' | 'control' | 'leftGoals' | 'rightGoals' | 'idle', number> = {
    kicks: 0,
    shoves: 0,
    control: -1,
    leftGoals: 0,
    rightGoals: 0,
    idle: 0,
  }

  constructor({ width, height, position, knock, state, kind }: Field & Pick<Pitch, 'knock' | 'kind'>) {
    this.width = width
    this.height = height
    this.goalSize = height * 0.4
    this.position = position
    this.knock = knock
    this.state = state
    this.kind = kind
    this.ball = ballAt(this.centre)
  }

  get centre(): Vec2 {
    return { x: this.width / 2, y: this.height / 2 }
  }

  /** Sends flying whoever stands within reach on the line from `kicker` to the ball. Team mates are spared. */
  kickAwayBlockers(kicker: number): void {
    const { position, knock, kind, ball } = this
    const [x, y] = [position.x[kicker]!, position.y[kicker]!]
    const length = Math.sqrt((ball.x - x) * (ball.x - x) + (ball.y - y) * (ball.y - y)) || 1
    const [ux, uy] = [(ball.x - x) / length, (ball.y - y) / length]
    for (const other of this.kickers) {
      const ahead = (position.x[other]! - x) * ux + (position.y[other]! - y) * uy
      const aside = (position.y[other]! - y) * ux - (position.x[other]! - x) * uy
      const isBetween = ahead > 0 && ahead < Math.min(length, SHOVE_REACH) && Math.abs(aside) < KICKER_RADIUS * 2
      const isMate = kind[other] === kind[kicker] && kind[other]! >= Kind.LeftTeam
      if (!isBetween || isMate || knock.x[other] !== 0 || knock.y[other] !== 0) continue
      const side = aside < 0 ? -SHOVE_SPEED : SHOVE_SPEED
      knock.x[other] = -uy * side
      knock.y[other] = ux * side
      this.tally.shoves++
    }
  }

  moveBodies(dt: number): void {
    const { position, knock } = this
    for (const kicker of this.kickers) {
      if (this.state[kicker] === GOING) this.separate(kicker)
      const isSlow = Math.abs(knock.x[kicker]!) + Math.abs(knock.y[kicker]!) < 10
      knock.x[kicker] = isSlow ? 0 : knock.x[kicker]! * (1 - SHOVE_DRAG * dt)
      knock.y[kicker] = isSlow ? 0 : knock.y[kicker]! * (1 - SHOVE_DRAG * dt)
      position.x[kicker] = within(position.x[kicker]! + knock.x[kicker]! * dt, this.width)
      position.y[kicker] = within(position.y[kicker]! + knock.y[kicker]! * dt, this.height)
    }
  }

  /** A ball that has stopped where nobody goes for it is thrown toward a kicker, so that play never dies. */
  playBall(dt: number, isChased: boolean): void {
    const { ball, tally, kickers, position } = this
    moveBall(ball, dt, this.width, this.height)
    tally.idle = isStill(ball) && !isChased ? tally.idle + dt : 0
    if (tally.idle < THROW_IN.after) return
    const receiver = kickers[tally.kicks % kickers.length]!
    launch(ball, position.x[receiver]! - ball.x, position.y[receiver]! - ball.y, THROW_IN.speed, THROW_IN.lift)
  }

  countGoals(): void {
    const { ball, tally } = this
    const atEnd = ball.x <= BALL_RADIUS || ball.x >= this.width - BALL_RADIUS
    if (!atEnd || Math.abs(ball.y - this.height / 2) > this.goalSize / 2) return
    tally[ball.x > this.width / 2 ? 'leftGoals' : 'rightGoals']++
    tally.control = -1
    Object.assign(ball, ballAt(this.centre))
  }

  /** Separates a running kicker from those it overlaps. Only runners are tested, since they are few. */
  private separate(runner: number): void {
    const { x, y } = this.position
    for (const other of this.kickers) {
      const dx = x[other]! - x[runner]!
      const dy = y[other]! - y[runner]!
      const gap = Math.sqrt(dx * dx + dy * dy)
      if (gap === 0 || gap >= KICKER_RADIUS * 2) continue
      const push = (KICKER_RADIUS * 2 - gap) / gap / 2
      x[other]! += dx * push
      y[other]! += dy * push
      x[runner]! -= dx * push
      y[runner]! -= dy * push
    }
  }
}

function within(coordinate: number, size: number): number {
  return Math.min(Math.max(coordinate, KICKER_RADIUS), size - KICKER_RADIUS)
}
