import type { Plane } from '../../spatial/plane.js'
import type { SystemContext } from '../../system/index.js'
import type { Orders } from '../orders.js'
import type { Turning } from '../turning.js'
import type { Walking } from '../walking.js'
import { accelerate } from './acceleration.js'
import { Contacts } from './contacts.js'
import { Integrator } from './integrator.js'
import { MEMBER, type Members } from './members.js'
import { Neighbours } from './neighbours.js'
import { Obstructions } from './obstructions.js'
import { PreferredVelocity } from './preferred-velocity.js'
import { RightOfWay } from './right-of-way.js'
import { Sidesteps } from './sidesteps.js'

const Member = MEMBER

/** A longer tick is split into steps of at most this many seconds. The slack lets a 32-bit 1/30 count as one. */
const MAX_STEP = 0.0334
/** Bounds the cost of a long tick. For the time that these steps do not cover, walkers pass through each other. */
const MAX_STEPS = 8

/** What `setAvoidance` was last given. */
const UNSET = 0
const ON = 1
const OFF = 2

interface CrowdSettings {
  readonly avoidance: boolean
  readonly velocity: Plane | undefined
  readonly turning: Turning | undefined
}

/** Moves the walkers along their paths, and round each other. */
export class Crowd {
  readonly neighbours: Neighbours
  private readonly integrator: Integrator
  private readonly members: Members
  private readonly orders: Orders
  private readonly settings: CrowdSettings
  private readonly preferredVelocity: PreferredVelocity
  private readonly obstructions: Obstructions
  private readonly rightOfWay: RightOfWay
  private readonly sidesteps: Sidesteps
  private readonly contacts: Contacts
  private readonly state: { choice: number; wasAvoiding: number }

  constructor(context: SystemContext, orders: Orders, walking: Walking, settings: CrowdSettings) {
    const { members } = orders
    const { velocity, turning } = settings
    this.members = members
    this.orders = orders
    this.settings = settings
    this.state = context.numbers('avoidance', { choice: { max: OFF }, wasAvoiding: { max: 1 } })
    this.preferredVelocity = new PreferredVelocity(members, orders, walking, context.agents, velocity !== undefined)
    this.neighbours = new Neighbours(members, orders)
    this.obstructions = new Obstructions(members, orders, this.neighbours.index, velocity !== undefined)
    this.rightOfWay = new RightOfWay(members, orders.walkers, context.entities)
    this.sidesteps = new Sidesteps(members, orders)
    this.contacts = new Contacts(members, orders, velocity !== undefined)
    this.integrator = new Integrator(members, orders, walking, turning, context.agents, velocity)
  }

  private get isAvoidanceOn(): boolean {
    return this.state.choice === UNSET ? this.settings.avoidance : this.state.choice === ON
  }

  setAvoidance(isOn: boolean): void {
    this.state.choice = isOn ? ON : OFF
  }

  tick(clock: { readonly dt: number }): void {
    const { members, integrator } = this
    const { velocity, turning } = this.settings
    const { dt } = clock
    const avoids = this.isAvoidanceOn && this.orders.bodies.mayHaveRadius
    if (Number(avoids) !== this.state.wasAvoiding) this.switchOver(avoids)
    this.preferredVelocity.avoids = avoids
    if (!avoids && !velocity) {
      members.dt = dt
      turning?.prepare(members)
      integrator.walkAllExactly()
      return
    }
    // A physics engine moves its bodies once a tick, so there is nothing to split.
    const stepped = velocity ? dt : Math.min(dt, MAX_STEPS * MAX_STEP)
    if (stepped < dt) {
      members.dt = dt - stepped
      turning?.prepare(members)
      integrator.skipAhead()
    }
    const steps = Math.min(velocity ? 1 : MAX_STEPS, Math.ceil(dt / MAX_STEP)) | 0
    members.dt = steps === 0 ? 0 : stepped / steps
    turning?.prepare(members)
    for (let i = 0; i < steps; i++) this.step()
  }

  private step(): void {
    this.preferredVelocity.run()
    this.neighbours.run()
    this.rightOfWay.run()
    this.sidesteps.run()
    accelerate(this.members)
    this.contacts.run()
    this.integrator.run()
    this.obstructions.run()
  }

  private switchOver(avoids: boolean): void {
    const { data, count } = this.members.table
    this.state.wasAvoiding = Number(avoids)
    this.members.index.isStale = 1
    data.fill(0, 0, count * Member.width)
    for (let row = 0; row < count; row++) this.orders.straightLine.interrupt(row)
  }
}
