import { messageOf } from '../../core/errors.js'
import { button, make, setAttribute, setText, show } from '../dom.js'
import { formatCount } from '../model/format.js'
import type { InspectorSession } from '../model/session.js'

/** The Rewind button, and a line that says what replay is doing, or why it cannot. */
export class ReplayControls {
  readonly rewind: HTMLButtonElement
  readonly status: HTMLElement
  private readonly text = make('span', { role: 'status' })
  /** Outside the live region, or a screen reader would read it out on every frame. */
  private readonly figure = make('span', { class: 'figure' })
  private readonly takeOver: HTMLButtonElement
  private readonly session: InspectorSession
  private readonly firstTick: number

  constructor(session: InspectorSession, showError: (message?: string) => void) {
    this.session = session
    this.firstTick = session.recorder.tick
    this.rewind = button('Rewind', () => {
      try {
        session.rewind()
      } catch (error) {
        showError(`The game could not be rewound: ${messageOf(error)}`)
      }
    })
    this.takeOver = button('Take over', () => session.replayer!.takeOver(), { title: 'Play with your own input' })
    this.status = make('p', { class: 'replay', hidden: '' }, this.text, this.figure, this.takeOver)
    show(this.rewind, session.replayer !== undefined)
  }

  update(): void {
    const { replayer, rewindTick, file } = this.session
    if (!replayer) return
    const [text, figure = ''] = file ? [''] : this.describe()
    this.rewind.disabled = rewindTick === undefined
    setAttribute(
      this.rewind,
      'title',
      rewindTick === undefined
        ? 'Choose a recent tick on the timeline first'
        : `Put the game back to tick ${formatCount(rewindTick)}`,
    )
    setText(this.text, text)
    setText(this.figure, figure)
    show(this.takeOver, replayer.future.length > 0)
    show(this.status, text !== '')
  }

  private describe(): [text: string, figure?: string] {
    const { cursor, rewindTick, recorder } = this.session
    const { future, gap, job, fault, history } = this.session.replayer!
    if (!history.hasPlayed && recorder.tick > this.firstTick)
      return ['There is no past, since no frame has gone through inspector.play.']
    if (future.length > 0) {
      const until = gap ? `, up to where the game ${gap}` : ''
      return [`Rewound. The same input plays again${until}.`, `${formatCount(future.length)} frames left`]
    }
    if (job) return ['Replaying its past…', `${Math.floor(100 * job.progress)}%`]
    if (cursor !== undefined && cursor < recorder.tick && rewindTick === undefined)
      return [`The game cannot be rewound this far. ${history.limit ?? ''}`]
    if (gap && !fault) return [`The recorded input stopped where the game ${gap}, which a replay cannot repeat.`]
    return [fault ?? (history.segments.length === 0 ? history.limit : undefined) ?? '']
  }
}
