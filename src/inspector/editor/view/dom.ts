type Child = Node | string | false | undefined

/** Strings become text nodes, so that nothing from a tree is ever read as markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Readonly<Record<string, string | undefined>> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag)
  for (const [name, value] of Object.entries(attributes)) if (value !== undefined) element.setAttribute(name, value)
  fill(element, children)
  return element
}

export function fill(parent: Element, children: readonly Child[]): void {
  const content = document.createDocumentFragment()
  for (const child of children) if (child) content.append(child)
  parent.replaceChildren(content)
}

export function button(text: string, press: () => void, attributes: Record<string, string> = {}): HTMLButtonElement {
  const element = el('button', { type: 'button', ...attributes }, text)
  element.addEventListener('click', press)
  return element
}

/** Unlike `disabled`, this lets a button keep the focus. */
export function enable(element: Element, isEnabled: boolean): void {
  element.setAttribute('aria-disabled', String(!isEnabled))
}

export function holdsFocus(element: Element): boolean {
  return element.contains((element.getRootNode() as ShadowRoot).activeElement)
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'text/plain' }))
  el('a', { href, download: name.replace(/^.*[/\\]/, '') }).click()
  setTimeout(() => URL.revokeObjectURL(href), 10_000)
}
