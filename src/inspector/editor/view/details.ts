import { own } from '../../../core/data.js'
import { isKeyRef, isParamRef, type Param, takesTreeParam } from '../../../core/params.js'
import { button, changeDetector, holdsFocus, make, setChildren } from '../../dom.js'
import { asExpression, keysFitting } from '../model/choices.js'
import { codeText, expressionIn, takesExpression } from '../model/code.js'
import { causeAt, type Fault } from '../model/faults.js'
import { codeFieldOf, isSamePath, isTreePath, itemAt, type Path, paramsOf } from '../model/item.js'
import type { NodeEditor } from '../model/node-editor.js'
import { impliedValue, transitionTargets } from '../model/roles.js'
import type { Workspace } from '../model/workspace.js'
import { CodeFields } from './code-fields.js'
import { constantField, dropdown, type SetValue, suggestionsFor } from './constant-field.js'

/** Stands for any expression in the list of a parameter's sources. */
const EXPRESSION = { expr: '' }

/** The selected node's parameters and code, or the name of the selected subtree or leaf. */
export class Details {
  readonly element: HTMLElement = make('section', { class: 'details', 'aria-label': 'Parameters' })
  private readonly editor: NodeEditor
  private readonly workspace: Workspace
  private readonly leave: () => void
  private readonly code = new CodeFields()
  private causes: { readonly path: Path; readonly param: string; readonly line: HTMLElement }[] = []
  private readonly hasChanged = changeDetector()
  /** Typing in the fields does not rebuild them, which would lose the caret. */
  private isTyping = false

  /** `leave` gives the focus back to the selected node. */
  constructor(editor: NodeEditor, workspace: Workspace, leave: () => void) {
    this.workspace = workspace
    this.leave = leave
    this.editor = editor
  }

  render(): void {
    const { file, selected, item, definition, session, keys } = this.editor
    const leaf = definition && itemAt(file, definition)!.fields
    const state = JSON.stringify([selected, item.id, item.fields, [...keys], definition, leaf])
    if (this.hasChanged([state]) && !this.isTyping) this.code.rebuild(() => this.rebuild())
    // Until an edit is checked, the faults are of the text before it. A field that is being typed in keeps its message.
    if (!session.isChecked) return
    for (const { path, param, line } of this.causes) {
      const fault = session.faults.find((one) => one.param === param && isSamePath(one.path!, path))
      line.textContent = fault ? causeAt(itemAt(file, path)!, fault.cause) : ''
    }
    this.code.mark(session.faults)
  }

  get hasFields(): boolean {
    return this.element.querySelector('.field') !== null
  }

  focus(): void {
    const first = this.element.querySelector<HTMLElement>('input, select, button, .code')
    if (first?.matches('.code')) this.code.focus(first)
    else first?.focus()
  }

  /** Puts the caret at a fault, if it is in code. */
  reveal(fault: Fault): void {
    this.code.reveal(fault)
  }

  dispose(): void {
    this.code.rebuild(() => {})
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
    this.causes = []
    setChildren(this.element, isTreePath(this.editor.selected) ? this.treeFields() : this.nodeFields())
    if (focused)
      this.controls()
        .find(({ ariaLabel }) => ariaLabel === focused)
        ?.focus()
  }

  private treeFields(): HTMLElement[] {
    const { id, definesLeaf } = this.editor.item
    const declared = definesLeaf ? "A leaf's parameters" : "A tree's own parameters and keys"
    const hint = make('p', { class: 'aside' }, `${declared} are declared in the text.`)
    if (id === undefined) return [make('h3', {}, 'Tree'), hint]
    const title = definesLeaf ? 'Leaf' : 'Subtree'
    const name = make('input', { 'aria-label': `${title} name`, value: id })
    const cause = make('span', { class: 'cause' })
    name.addEventListener('input', () => {
      const rename = this.editor.rename(name.value, name)
      cause.textContent =
        rename || name.value === this.editor.item.id ? '' : `A ${title.toLowerCase()} needs a name of its own.`
      if (rename) this.whileTyping(rename)
    })
    const field = make('div', { class: 'field' }, make('span', {}, 'name'), name, cause)
    return [make('h3', {}, title), field, ...this.leafCode('code'), hint]
  }

  /** The code of the selected leaf, if the file defines it. */
  private leafCode(title: string): HTMLElement[] {
    const { file, definition, session } = this.editor
    if (!definition || !session.catalog.language) return []
    const leaf = itemAt(file, definition)!
    const param = codeFieldOf(leaf)
    const text = codeText(leaf.fields[param])
    if (text === undefined) return []
    const field = this.codeField('Code of the leaf', definition, param, text, param === 'act')
    return [make('div', { class: 'field' }, make('span', {}, title), field, this.causeLine(definition, param))]
  }

  private codeField(label: string, path: Path, param: string, text: string, hasStatements: boolean): HTMLElement {
    const { editor, leave } = this
    const language = editor.session.catalog.language!
    return this.code.fieldFor(path, param, text, {
      label,
      leave,
      scope: () => ({
        names: editor.codeNames(path),
        words: language.vocabulary(this.workspace.runtime),
        hasStatements,
      }),
      set: (code, undoGroup) => this.whileTyping(() => editor.setCode(path, param, code, undoGroup)),
    })
  }

  private causeLine(path: Path, param: string): HTMLElement {
    const line = make('span', { class: 'cause' })
    this.causes.push({ path, param, line })
    return line
  }

  private nodeFields(): HTMLElement[] {
    const { item, type } = this.editor
    const specs = type?.params ?? {}
    const names = Object.keys({ ...specs, ...paramsOf(item) })
    const fields = names.map((name) => {
      const spec = own(specs, name)
      const cause = this.causeLine(this.editor.selected, name)
      const controls = spec
        ? this.controlsFor(name, spec)
        : [button('Remove', () => this.editor.setParam(name, undefined))]
      return make('div', { class: 'field', title: spec?.expects }, make('span', {}, name), ...controls, cause)
    })
    const note = make('span', { class: 'aside' }, names.length > 0 ? (type?.kind ?? '') : 'no parameters')
    return [
      make('h3', {}, String(item.fields.type), ' ', note),
      ...fields,
      ...this.leafCode('code, for every use of this leaf'),
    ]
  }

  private controlsFor(name: string, spec: Param): HTMLElement[] {
    const { editor } = this
    const value = own(paramsOf(editor.item), name)
    const set: SetValue = (next, undoGroup) => {
      if (undoGroup === undefined) editor.setParam(name, next)
      else this.whileTyping(() => editor.setParam(name, next, undoGroup))
    }
    const code = editor.type?.language && name === 'code' ? codeText(value) : undefined
    if (code !== undefined) return [this.codeField(name, editor.selected, name, code, editor.type!.kind === 'action')]
    const keys = keysFitting(spec, editor.keys)
    const inherited = takesTreeParam(spec) ? Object.keys(paramsOf(editor.file.children[editor.selected[0]!]!)) : []
    const fromTree = inherited.map((param) => [`@${param}`, { param }] as const)
    if (spec.namesKey) {
      const blank = [spec.optional ? 'none' : 'choose a key', undefined] as const
      const choices = [blank, ...keys.map((key) => [key, key] as const), ...fromTree]
      return [dropdown(name, choices, isKeyRef(value) ? value.key : value, set)]
    }
    const canBeExpression = editor.session.catalog.language !== undefined && takesExpression(spec)
    const sources = [
      ['constant', undefined] as const,
      ...(canBeExpression ? [['expression', EXPRESSION] as const] : []),
      ...keys.map((key) => [`$${key}`, { key }] as const),
      ...fromTree,
    ]
    const setSource: SetValue = (next) =>
      set(next === EXPRESSION ? asExpression(own(paramsOf(editor.item), name) ?? spec.default) : next)
    const expression = canBeExpression ? expressionIn(value) : undefined
    if (expression !== undefined) {
      const field = this.codeField(name, editor.selected, name, expression, false)
      return [field, dropdown(`Source of ${name}`, sources, EXPRESSION, setSource)]
    }
    const isConstant = !isKeyRef(value) && !isParamRef(value)
    const shown = { ...spec, default: spec.default ?? impliedValue(editor.item, editor.type, name) }
    const field = constantField(name, shown, value, set, this.workspace.is3d)
    if (isConstant && editor.type?.role === 'transition' && name === 'to') {
      return [field, suggestionsFor(field, transitionTargets(editor.file.children[editor.selected[0]!]!))]
    }
    return [
      ...(isConstant ? [field] : []),
      ...(isConstant && sources.length === 1
        ? []
        : [dropdown(`Source of ${name}`, sources, isConstant ? undefined : value, setSource)]),
    ]
  }
}
