import { own } from '../../../core/data.js'
import { isKeyRef, isParamRef, type Param, takesTreeParam } from '../../../core/params.js'
import { button, changeDetector, holdsFocus, make, setChildren } from '../../dom.js'
import { keysFitting } from '../model/choices.js'
import { isTreePath, paramsOf } from '../model/item.js'
import type { NodeEditor } from '../model/node-editor.js'
import { constantField, dropdown, type SetValue } from './constant-field.js'

/** The selected node's parameters, or the selected subtree's name. */
export class Details {
  readonly element: HTMLElement = make('section', { class: 'details', 'aria-label': 'Parameters' })
  private readonly editor: NodeEditor
  private readonly is3d: boolean
  private readonly causes = new Map<string, HTMLElement>()
  private readonly hasChanged = changeDetector()
  /** Typing in the fields does not rebuild them, which would lose the caret. */
  private isTyping = false

  constructor(editor: NodeEditor, is3d: boolean) {
    this.is3d = is3d
    this.editor = editor
  }

  render(): void {
    const { selected, item, session, keys } = this.editor
    const state = JSON.stringify([selected, item.id, item.fields, [...keys]])
    if (this.hasChanged([state]) && !this.isTyping) this.rebuild()
    for (const [name, line] of this.causes) {
      const fault = session.faults.find(({ path, param }) => param === name && path?.join() === selected.join())
      line.textContent = fault?.cause.replace(`${item.fields.type}: `, '') ?? ''
    }
  }

  focus(): void {
    this.controls()[0]?.focus()
  }

  private whileTyping(change: () => void): void {
    this.isTyping = true
    change()
    this.isTyping = false
  }

  private controls(): HTMLElement[] {
    return [...this.element.querySelectorAll<HTMLElement>('input, select, button')]
  }

  private rebuild(): void {
    const focused = this.controls().find(holdsFocus)?.ariaLabel
    this.causes.clear()
    setChildren(this.element, isTreePath(this.editor.selected) ? this.treeFields() : this.nodeFields())
    if (focused)
      this.controls()
        .find(({ ariaLabel }) => ariaLabel === focused)
        ?.focus()
  }

  private treeFields(): HTMLElement[] {
    const { id } = this.editor.item
    const hint = make('p', { class: 'aside' }, "A tree's own parameters and keys are declared in the text.")
    if (id === undefined) return [make('h3', {}, 'Tree'), hint]
    const name = make('input', { 'aria-label': 'Subtree name', value: id })
    const cause = make('span', { class: 'cause' })
    name.addEventListener('input', () => {
      const rename = this.editor.rename(name.value, name)
      cause.textContent = rename || name.value === this.editor.item.id ? '' : 'A subtree needs a name of its own.'
      if (rename) this.whileTyping(rename)
    })
    return [make('h3', {}, 'Subtree'), make('div', { class: 'field' }, make('span', {}, 'name'), name, cause), hint]
  }

  private nodeFields(): HTMLElement[] {
    const { item, type } = this.editor
    const specs = type?.params ?? {}
    const names = Object.keys({ ...specs, ...paramsOf(item) })
    const fields = names.map((name) => {
      const spec = own(specs, name)
      const cause = make('span', { class: 'cause' })
      this.causes.set(name, cause)
      const controls = spec
        ? this.controlsFor(name, spec)
        : [button('Remove', () => this.editor.setParam(name, undefined))]
      return make('div', { class: 'field', title: spec?.expects }, make('span', {}, name), ...controls, cause)
    })
    const note = make('span', { class: 'aside' }, names.length > 0 ? (type?.kind ?? '') : 'no parameters')
    return [make('h3', {}, String(item.fields.type), ' ', note), ...fields]
  }

  private controlsFor(name: string, spec: Param): HTMLElement[] {
    const { editor } = this
    const value = own(paramsOf(editor.item), name)
    const set: SetValue = (next, undoGroup) => {
      if (undoGroup === undefined) editor.setParam(name, next)
      else this.whileTyping(() => editor.setParam(name, next, undoGroup))
    }
    const keys = keysFitting(spec, editor.keys)
    const inherited = takesTreeParam(spec) ? Object.keys(paramsOf(editor.file.children[editor.selected[0]!]!)) : []
    const fromTree = inherited.map((param) => [`@${param}`, { param }] as const)
    if (spec.namesKey) {
      const blank = [spec.optional ? 'none' : 'choose a key', undefined] as const
      const choices = [blank, ...keys.map((key) => [key, key] as const), ...fromTree]
      return [dropdown(name, choices, isKeyRef(value) ? value.key : value, set)]
    }
    const isConstant = !isKeyRef(value) && !isParamRef(value)
    const sources = [['constant', undefined] as const, ...keys.map((key) => [`$${key}`, { key }] as const), ...fromTree]
    return [
      ...(isConstant ? [constantField(name, spec, value, set, this.is3d)] : []),
      ...(isConstant && sources.length === 1
        ? []
        : [dropdown(`Source of ${name}`, sources, isConstant ? undefined : value, set)]),
    ]
  }
}
