import { button, make, section, setAttribute, show } from '../dom.js'
import type { InspectorSession } from '../model/session.js'
import type { Frame, TimelineEvent } from '../model/timeline.js'

const MAX_LISTED = 200

/** The selected agent's recorded events, newest first. A click on one scrubs to it. */
export class EventsView {
  private readonly list = make('div', { class: 'events' })
  private readonly none = make('p', { class: 'quiet' }, 'Nothing is recorded yet.')
  readonly element: HTMLElement = section('Events', this.none, this.list)
  private readonly session: InspectorSession
  private rows = new Map<TimelineEvent, HTMLElement>()

  constructor(session: InspectorSession) {
    this.session = session
  }

  update(): void {
    const { track, cursor = Infinity } = this.session
    const all = (track?.frames ?? []).flatMap((frame) => frame.events.map((event) => ({ frame, event }))).reverse()
    const current = all.findIndex(({ frame }) => frame.tick <= cursor)
    const isListed = this.rows.has(all[current]?.event as TimelineEvent) && cursor !== Infinity
    // The list stays as it is while the user scrubs within it.
    const first = isListed ? all.findIndex(({ event }) => this.rows.has(event)) : Math.max(0, current - MAX_LISTED / 2)
    const listed = all.slice(first, first + MAX_LISTED)
    const rows = new Map(listed.map(({ frame, event }) => [event, this.rows.get(event) ?? this.row(frame, event)]))

    // Rows are kept where they can be, so that one does not vanish between a press and its release.
    for (const [event, row] of this.rows) if (!rows.has(event)) row.remove()
    for (const [i, { frame, event }] of listed.entries()) {
      const row = rows.get(event)!
      if (this.list.children[i] !== row) this.list.insertBefore(row, this.list.children[i] ?? null)
      setAttribute(row, 'aria-current', frame.tick === cursor ? true : null)
      row.classList.toggle('later', frame.tick > cursor)
    }
    this.rows = rows
    show(this.none, rows.size === 0)
  }

  private row({ tick, time, events, lastAbort }: Frame, { kind, text }: TimelineEvent): HTMLElement {
    // A clean-up leaves the last abort as it was.
    const isCleanup = kind === 'abort' && !events.some((event) => event.text === lastAbort)
    const look = isCleanup ? 'cleanup' : kind
    const label = [make('time', {}, time.toFixed(2)), make('span', {}, text)]
    return button(label, () => this.session.scrub(tick), { class: `event is-${look}`, title: `Tick ${tick}: ${look}` })
  }
}
