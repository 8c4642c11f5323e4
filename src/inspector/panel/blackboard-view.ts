import { messageOf } from '../../core/errors.js'
import { changeDetector, make, section, setAttribute, setText } from '../dom.js'
import { formatScalar } from '../model/format.js'
import { editKey, isEditable } from '../model/key-edits.js'
import type { InspectorSession } from '../model/session.js'
import type { KeyInfo, Scalar, TreeInfo } from '../model/timeline.js'
import type { FrameState } from '../model/track-buffer.js'

type Control = HTMLInputElement | HTMLSelectElement

interface Field {
  readonly control: Control
  readonly key: number
  readonly axis: number
  /** The user is typing in it, or its value was rejected, so updates must not overwrite it. */
  isDirty: boolean
}

/** An agent's keys, each with an input that suits its type. */
export class BlackboardView {
  private readonly rows = make('div', { class: 'keys' })
  readonly element: HTMLElement = section('Blackboard', this.rows)
  private readonly errorText = make('p', { class: 'refusal', role: 'alert' })
  private readonly session: InspectorSession
  private readonly hasChanged = changeDetector()
  private fields: Field[] = []

  constructor(session: InspectorSession) {
    this.session = session
  }

  update({ tree, values }: FrameState): void {
    const { track, isLive, entity, recorder } = this.session
    if (this.hasChanged([tree, track, isLive])) this.build(tree)
    const keys = isLive ? recorder.captureTree(this.session.tree!).keys : undefined
    for (const { control, key, axis, isDirty } of this.fields) {
      const value = values[key]!
      const canEdit = keys !== undefined && isEditable(recorder.runtime, entity!, keys[key]!)
      control.toggleAttribute(control.type === 'text' ? 'readonly' : 'disabled', !canEdit)
      // Rewriting a focused field would drop the selection that the user is about to type over.
      const isEditing = isDirty || (canEdit && control.type !== 'checkbox' && control.matches(':focus'))
      if (!isEditing) showValue(control, Array.isArray(value) ? value[axis] : value)
    }
  }

  private build({ keys }: TreeInfo): void {
    this.fields = []
    const rows = keys.map((key, index) => {
      const name = make('span', { class: 'name', title: `${key.name}: ${key.kind}` }, key.name)
      if (key.scope !== 'agent') name.append(make('small', {}, key.scope))
      const controls = (key.axes ?? ['']).map((part, axis) => this.field(key, part, index, axis))
      return make('div', { class: 'key' }, name, make('span', { class: 'fields' }, ...controls))
    })
    this.rows.replaceChildren(...(rows.length > 0 ? rows : [make('p', { class: 'quiet' }, 'No keys.')]))
  }

  private field(info: KeyInfo, part: string, key: number, axis: number): Control {
    const control = controlFor(info)
    const field = { control, key, axis, isDirty: false }
    control.setAttribute('aria-label', part ? `${info.name}.${part}` : info.name)
    control.addEventListener('input', () => (field.isDirty = true))
    control.addEventListener('change', () => this.commit(field))
    control.addEventListener('blur', () => {
      field.isDirty = control.ariaInvalid !== null
    })
    control.addEventListener('keydown', (event) => {
      if ((event as KeyboardEvent).key !== 'Escape') return
      control.value = ''
      this.clearEdit(field)
      control.blur()
    })
    this.fields.push(field)
    return control
  }

  private commit(field: Field): void {
    const { control, key, axis } = field
    const { recorder, entity, tree, isLive } = this.session
    if (!isLive || !field.isDirty) return
    const typed =
      control instanceof HTMLInputElement && control.type === 'checkbox' ? `${control.checked}` : control.value
    try {
      editKey(recorder.runtime, entity!, recorder.captureTree(tree!).keys[key]!, axis, typed)
      this.session.replayer?.history.interrupt()
      this.clearEdit(field)
    } catch (error) {
      for (const other of this.fields) if (other !== field) this.clearEdit(other)
      setAttribute(control, 'aria-invalid', true)
      setText(this.errorText, messageOf(error))
      control.closest('.key')!.after(this.errorText)
      this.errorText.scrollIntoView({ block: 'nearest' })
    }
  }

  private clearEdit(field: Field): void {
    if (field.control.ariaInvalid) this.errorText.remove()
    field.isDirty = false
    setAttribute(field.control, 'aria-invalid', null)
  }
}

function controlFor({ kind, options }: KeyInfo): Control {
  if (options) return make('select', {}, ...options.map((value) => make('option', { value }, value)))
  if (kind === 'boolean') return make('input', { type: 'checkbox' })
  return make('input', { type: 'text', spellcheck: 'false', autocomplete: 'off', autocapitalize: 'off' })
}

function showValue(control: Control, value: Scalar = null): void {
  if (control instanceof HTMLInputElement && control.type === 'checkbox') control.checked = value === true
  else if (control.value !== formatScalar(value)) control.value = control.title = formatScalar(value)
}
