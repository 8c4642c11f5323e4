import { messageOf } from '../../core/errors.js'
import { button, make, setAttribute, setText, show } from '../dom.js'
import { download, filePicker } from '../files.js'
import { formatCount } from '../model/format.js'
import type { InspectorSession } from '../model/session.js'
import { spanOf } from '../model/timeline.js'
import { loadTimeline, writeTimeline } from '../model/timeline-file.js'
import { ReplayControls } from './replay-controls.js'
import { TimelineStrip } from './timeline-strip.js'

/** The bottom of the panel: pause and step, the timeline, and its export and import. */
export class PlaybackBar {
  readonly element: HTMLElement
  private readonly pause: HTMLButtonElement
  private readonly step: HTMLButtonElement
  private readonly live: HTMLButtonElement
  private readonly replay: ReplayControls
  private readonly save: HTMLButtonElement
  private readonly clock = make('span', { class: 'clock' })
  private readonly strip: TimelineStrip
  private readonly session: InspectorSession

  /** `showError` shows a message, or with none clears the last. */
  constructor(session: InspectorSession, showError: (message?: string) => void) {
    this.session = session
    this.strip = new TimelineStrip(session)
    this.pause = button('', () => session.setPaused(!session.isPaused), { class: 'pause' })
    this.live = button('Live', () => session.goLive(), { title: 'Show the present' })
    this.save = button('Export', () => download('picket-timeline.json', writeTimeline(session.timeline)), {
      class: 'file',
    })
    this.step = button('Step', () => session.step())
    this.replay = new ReplayControls(session, showError)
    show(this.pause, session.playback.pause !== undefined)

    const picker = filePicker('Timeline file', '.json', {
      open(file, bytes) {
        session.showFile(file, loadTimeline(bytes, { file }))
        showError()
      },
      fail: (error) => showError(messageOf(error)),
    })
    const open = button('Open', () => picker.click(), { class: 'file', title: 'Open an exported timeline' })
    const transport = make(
      'div',
      { class: 'transport' },
      this.pause,
      this.step,
      this.strip.element,
      this.clock,
      this.replay.rewind,
      this.live,
      this.save,
      open,
      picker,
    )
    this.element = make('div', {}, this.replay.status, transport)
  }

  update(): void {
    const { frame, isPaused, cursor, file, timeline } = this.session
    setText(this.pause, isPaused ? 'Resume' : 'Pause')
    setText(this.clock, frame ? `Tick ${formatCount(frame.tick)} · ${frame.time.toFixed(2)} s` : '')
    setAttribute(this.live, 'aria-pressed', cursor === undefined && !file)
    this.save.disabled = spanOf(timeline) === undefined
    show(this.step, file !== undefined || this.session.playback.step !== undefined)
    setAttribute(this.step, 'title', file ? 'Show the next frame' : 'Run one tick')
    this.replay.update()
    this.strip.update()
  }
}
