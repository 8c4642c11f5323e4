import { own } from '../core/data.js'
import { BASE_STYLES } from './styles.js'

type Child = Node | string | false | undefined
type Attributes = Readonly<Record<string, string | undefined>>

/** Children that are strings become text, so nothing here can be read as markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag)
  for (const [name, value] of Object.entries(attributes)) if (value !== undefined) element.setAttribute(name, value)
  setChildren(element, children)
  return element
}

export function setChildren(parent: Element, children: readonly Child[]): void {
  const content = document.createDocumentFragment()
  for (const child of children) if (child) content.append(child)
  parent.replaceChildren(content)
}

/** The styles are adopted, since a strict Content-Security-Policy refuses a style element. */
export function styledShadowOf(host: HTMLElement, styles: string): ShadowRoot {
  const root = host.attachShadow({ mode: 'open' })
  const sheet = new CSSStyleSheet()
  sheet.replaceSync(BASE_STYLES + styles)
  root.adoptedStyleSheets = [sheet]
  return root
}

export function makeSvg(tag: 'svg' | 'path', attributes: Readonly<Record<string, string>> = {}): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag)
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value)
  return element
}

export function button(label: string | Child[], onClick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const element = make('button', { type: 'button', ...attributes }, ...[label].flat())
  element.addEventListener('click', onClick)
  return element
}

/** A button that shows a symbol, with `label` as its tooltip and accessible name. */
export function iconButton(symbol: string, label: string, onClick: () => void): HTMLButtonElement {
  return button(symbol, onClick, { class: 'icon', 'aria-label': label, title: label })
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return make('div', { class: 'section', role: 'group', 'aria-label': title }, make('h3', {}, title), ...children)
}

/** A bar that is filled to a share from 0 to 1. */
export function shareBar(share: number): HTMLElement {
  const bar = make('span', { class: 'bar' })
  bar.style.setProperty('--share', String(share))
  return bar
}

// The panel is updated on every frame, and writing an equal value would still cost a layout.

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text
}

/** Null removes the attribute. */
export function setAttribute(element: Element, name: string, value: string | boolean | null): void {
  if (value === null) element.removeAttribute(name)
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value))
}

export function show(element: Element, isShown: boolean): void {
  element.toggleAttribute('hidden', !isShown)
}

/** Marks a tab or a tree item. Only the selected one is a stop for the Tab key. */
export function setSelected(element: Element, isSelected: boolean): void {
  setAttribute(element, 'aria-selected', isSelected)
  setAttribute(element, 'tabindex', isSelected ? '0' : '-1')
}

/** Makes a function that tells whether a list's items differ from those of its last call. */
export function changeDetector(): (inputs: readonly unknown[]) => boolean {
  let last: readonly unknown[] | undefined
  return (inputs) => {
    const hasChanged = inputs.length !== last?.length || last.some((input, i) => input !== inputs[i])
    last = inputs
    return hasChanged
  }
}

/** Runs the action for the pressed key, if there is one, in place of the browser's own. */
export function runKeyAction(event: KeyboardEvent, actions: Readonly<Record<string, () => void>>): void {
  const action = own(actions, event.key)
  if (!action) return
  event.preventDefault()
  action()
}

/** Unlike `disabled`, this lets a button keep the focus. */
export function enable(element: Element, isEnabled: boolean): void {
  setAttribute(element, 'aria-disabled', !isEnabled)
}

export function holdsFocus(element: Element): boolean {
  return element.contains((element.getRootNode() as ShadowRoot).activeElement)
}

export function cssColor(color: number): string {
  return `#${color.toString(16).padStart(6, '0')}`
}

export function isTextInput(target: EventTarget | undefined): boolean {
  if (!(target instanceof HTMLElement)) return false
  return target.isContentEditable || target.matches('input:not([type="checkbox"], [type="range"]), select, textarea')
}

/** Resizes and clears a canvas, and returns its context, scaled to CSS pixels. */
export function resetCanvas(canvas: HTMLCanvasElement, width: number, height: number): CanvasRenderingContext2D {
  const bitmap = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) }
  if (canvas.width !== bitmap.width || canvas.height !== bitmap.height) Object.assign(canvas, bitmap)
  const ctx = canvas.getContext('2d')!
  ctx.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0)
  ctx.clearRect(0, 0, width, height)
  return ctx
}
