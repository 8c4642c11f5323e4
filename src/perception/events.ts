import { checkedFunction } from '../core/settings.js'
import { type EntityHandles, offsetsOf, type Queue, type SystemContext } from '../system/index.js'
import type { PerceptionListener, PerceptionOptions } from './api.js'

export const GAINED = 0
export const LOST = 1
export const FORGOTTEN = 2
const CALLBACKS = ['onGained', 'onLost', 'onForgotten'] as const

const EVENT = { perceiver: 'entity', source: 'entity', sense: 'number', kind: { max: FORGOTTEN } } as const
const Event = offsetsOf(EVENT)

/** Holds callbacks back until the tick's work is done, so that a game's code cannot change rows in the middle of it. */
export class Events {
  readonly senseField: { readonly max: number }
  private readonly queue: Queue
  private readonly handles: EntityHandles
  private readonly senseNames: readonly string[]
  private readonly listeners: readonly (PerceptionListener | undefined)[]

  constructor(context: SystemContext, senseNames: readonly string[], options: PerceptionOptions<string, string>) {
    this.senseField = { max: senseNames.length - 1 }
    this.queue = context.queue('events', { ...EVENT, sense: this.senseField })
    this.handles = context.entities
    this.senseNames = senseNames
    this.listeners = CALLBACKS.map((name) => checkedFunction(name, options[name]))
  }

  /** `source` is a handle. */
  add(kind: number, perceiver: number, source: number, sense: number): void {
    const at = this.queue.push()
    const { data } = this.queue
    data[at + Event.perceiver] = this.handles.handleOf(perceiver)
    data[at + Event.source] = source
    data[at + Event.sense] = sense
    data[at + Event.kind] = kind
  }

  /** A callback that throws still hears of every event; the first throw goes to the caller. */
  deliver(): void {
    const { queue, handles } = this
    let thrown: unknown[] | undefined
    for (let at = queue.shift(); at >= 0; at = queue.shift()) {
      const { data } = queue
      const listener = this.listeners[data[at + Event.kind]!]
      if (listener === undefined) continue
      const perceiver = handles.entityOf(data[at + Event.perceiver]!)
      if (perceiver === null) continue
      try {
        listener(perceiver, handles.entityOf(data[at + Event.source]!), this.senseNames[data[at + Event.sense]!]!)
      } catch (error) {
        thrown ??= [error]
      }
    }
    queue.clear()
    if (thrown) throw thrown[0]
  }
}
