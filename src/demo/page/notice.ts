import { byId, make } from './dom.js'

function show(text: string, isError: boolean): void {
  byId('notice').classList.toggle('error', isError)
  byId('notice-message').textContent = text
  hideIfEmpty()
}

function hideIfEmpty(): void {
  byId('notice').hidden = byId('notice-text').textContent === ''
}

export function showInfo(text: string): void {
  show(text, false)
}

/** Shows an error: `outcome` says what failed, and `cause` why. */
export function showError(outcome: string, cause: unknown): void {
  show(`${outcome}: ${cause instanceof Error ? cause.message : String(cause)}`, true)
}

/** Shows a text that later messages leave in place, with a button for each action. Returns a function that removes it. */
export function pinNotice(text: string, actions: Readonly<Record<string, () => void>>): () => void {
  const buttons = Object.entries(actions).map(([label, act]) => {
    const button = make('button', { type: 'button' }, label)
    button.addEventListener('click', act)
    return button
  })
  const pinned = make('div', { class: 'pinned' }, make('p', {}, text), ...buttons)
  byId('notice-text').append(pinned)
  hideIfEmpty()
  return () => {
    pinned.remove()
    hideIfEmpty()
  }
}

/** Clears the message, and leaves what is pinned. */
export function clearNotice(): void {
  show('', false)
}

export function dismissNotice(): void {
  for (const pinned of byId('notice-text').querySelectorAll('.pinned')) pinned.remove()
  clearNotice()
}

export function isShowingError(): boolean {
  return byId('notice').classList.contains('error')
}
