import { canEvaluate } from '../../../compiler/evaluate.js'
import { button, enable, make, setChildren, setText, show } from '../../dom.js'
import { download } from '../../files.js'
import { formatCount } from '../../model/format.js'
import type { EditSession } from '../model/edit-session.js'
import type { Fault } from '../model/faults.js'
import { isScript } from '../model/version.js'

const counted = (count: number, noun: string): string => `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`

/** Says which version the agents run, and why. It is below the views, so that they do not shift when it grows. */
export class StatusBar {
  private readonly headline = make('p', { role: 'status' })
  private readonly faults = make('div', { class: 'faults' })
  private readonly notices = make('div')
  private readonly save = button('Save', () => void this.session?.saver?.save())
  private readonly summary = make('div', { class: 'summary' }, this.headline, this.save)
  readonly element: HTMLElement = make('footer', {}, this.notices, this.summary, this.faults)
  private session: EditSession | undefined
  private readonly show: (fault: Fault) => void

  constructor(show: (fault: Fault) => void) {
    this.show = show
  }

  render(session: EditSession, agents: number, errorMessage: string | undefined): void {
    const { version, faults, outdated, isUnsaved, saver } = session
    const refusal = saver?.outcome?.refusal
    this.session = session
    show(this.save, saver !== undefined)
    enable(this.save, session.isEdited && faults.length === 0 && !saver?.isSaving)
    this.save.title = `Write the tree to ${saver?.file} (Ctrl+S)`
    const notice = (...parts: (Node | string)[]): HTMLElement => make('p', { class: 'notice', role: 'alert' }, ...parts)
    setChildren(this.notices, [
      errorMessage && notice(errorMessage),
      refusal &&
        notice(
          `Not saved: ${refusal}. Your edit is kept here. `,
          button('Download it', () => download(version.file, version.text)),
        ),
      isUnsaved &&
        notice('Storage is full or forbidden, so this work will not survive a reload. Download it to keep it.'),
      isScript(version) &&
        !canEvaluate() &&
        notice(
          "This page's Content-Security-Policy forbids running scripts from text. You can edit and download this one, but not apply it.",
        ),
      outdated &&
        notice(
          'You have work on an earlier version of this tree. The game has changed it since, so that work is not applied. ',
          button('Use it', () => session.resolveOutdated('use')),
          button('Download it', () => download(outdated.latest.file, outdated.latest.text)),
          button('Discard it', () => session.resolveOutdated('discard')),
        ),
    ])
    if (!session.isChecked) return
    this.count(session, agents)
    const lineOf = (offset: number): number => version.text.slice(0, offset).split('\n').length
    const linePrefix = ({ offset }: Fault): string => (offset === undefined ? '' : `Line ${lineOf(offset)}: `)
    setChildren(
      this.faults,
      faults.map((fault) => button(linePrefix(fault) + fault.cause, () => this.show(fault))),
    )
  }

  count({ faults, isEdited, isChecked, running, original, saver }: EditSession, agents: number): void {
    if (!isChecked) return
    const own = running === original ? "the game's own tree" : 'the last valid version'
    const who = counted(agents, 'agent')
    const verb = agents === 1 ? 'runs' : 'run'
    const isSaved = saver?.outcome !== undefined && saver.outcome.refusal === undefined
    const text =
      faults.length > 0
        ? `Not applied: ${counted(faults.length, 'fault')}. ${who} still ${verb} ${own}.`
        : isSaved
          ? `Saved to ${saver.file}. ${who} ${verb} it.`
          : `${who} ${verb} ${isEdited ? 'your edit' : own}.`
    setText(this.headline, text)
    this.headline.className = faults.length > 0 ? 'refused' : isEdited || isSaved ? 'applied' : ''
  }
}
