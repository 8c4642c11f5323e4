import { isRecord } from '../../../core/data.js'
import type { Param } from '../../../core/params.js'
import { make } from '../../dom.js'

/** `undoGroup` stays the same until the user leaves the field, so that its typing is undone as one. */
export type SetValue = (value: unknown, undoGroup?: unknown) => void

/** A control for a parameter's constant, chosen by its schema. Emptying it leaves the parameter out. */
export function constantField(name: string, spec: Param, value: unknown, set: SetValue, is3d: boolean): HTMLElement {
  const { type, enum: options, properties } = spec.schema
  const fallback = spec.default === undefined ? undefined : textOf(spec.default)
  const blank = fallback === undefined ? (spec.optional ? 'none' : 'required') : `${fallback} (default)`
  if (Array.isArray(options) || type === 'boolean') {
    const values: unknown[] = Array.isArray(options) ? options : [true, false]
    return dropdown(name, [[blank, undefined], ...values.map((one) => [textOf(one), one] as const)], value, set)
  }
  if (isRecord(properties) && Object.keys(properties).join() === 'x,y') return pointField(name, value, set, is3d)
  if (type === 'string')
    return input(name, blank, textOf(value), (text, undoGroup) => set(text || undefined, undoGroup))
  // Without its quotes, a string such as "1" would come back as a number.
  const shown = typeof value === 'string' && read(value) !== value ? JSON.stringify(value) : textOf(value)
  const field = input(name, blank, shown, (text, undoGroup) => set(read(text), undoGroup))
  if ((type === 'number' || type === 'integer') && Number(spec.schema.minimum) >= 0) field.inputMode = 'decimal'
  return field
}

/** A value that is not among the choices is shown all the same. */
export function dropdown(
  label: string,
  choices: readonly (readonly [text: string, value: unknown])[],
  value: unknown,
  set: SetValue,
): HTMLSelectElement {
  const isCurrent = ([, one]: (typeof choices)[number]): boolean => JSON.stringify(one) === JSON.stringify(value)
  const all = choices.some(isCurrent) ? choices : [...choices, [textOf(value), value] as const]
  const select = make('select', { 'aria-label': label }, ...all.map(([text]) => make('option', {}, text)))
  select.selectedIndex = all.findIndex(isCurrent)
  select.addEventListener('change', () => set(all[select.selectedIndex]![1]))
  return select
}

/** A list of texts that a field suggests. It must be put beside the field. */
export function suggestionsFor(field: HTMLElement, texts: readonly string[]): HTMLElement {
  const id = `suggestions-${field.ariaLabel}`
  field.setAttribute('list', id)
  return make('datalist', { id }, ...texts.map((value) => make('option', { value })))
}

function pointField(name: string, value: unknown, set: SetValue, is3d: boolean): HTMLElement {
  const point = isRecord(value) ? { ...value } : {}
  const axes = is3d || 'z' in point ? ['x', 'y', 'z'] : ['x', 'y']
  const fields = axes.map((axis) =>
    input(`${name} ${axis}`, axis, textOf(point[axis]), (text, undoGroup) => {
      point[axis] = read(text)
      if (axis === 'z' && point.z === undefined) delete point.z
      set(axes.every((one) => point[one] === undefined) ? undefined : { ...point }, undoGroup)
    }),
  )
  return make('span', { class: 'point' }, ...fields)
}

function input(
  label: string,
  placeholder: string,
  text: string,
  set: (text: string, undoGroup: unknown) => void,
): HTMLInputElement {
  const field = make('input', {
    'aria-label': label,
    placeholder,
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: 'false',
  })
  let undoGroup = {}
  field.value = text
  field.addEventListener('input', () => set(field.value, undoGroup))
  field.addEventListener('change', () => {
    undoGroup = {}
  })
  return field
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '')
}

/** Text that is neither a number nor JSON is kept as a string, for the loader to validate. */
function read(text: string): unknown {
  if (text.trim() === '') return undefined
  if (/^\s*[-+.\d]/.test(text) && !Number.isNaN(Number(text)))
    return Number.isFinite(Number(text)) ? Number(text) : text
  try {
    return JSON.parse(text)
  } catch {
    return text
  }
}
