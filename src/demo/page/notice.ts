import { byId } from './dom.js'

function show(text: string, isError: boolean): void {
  const notice = byId('notice')
  notice.hidden = text === ''
  notice.classList.toggle('error', isError)
  byId('notice-text').textContent = text
}

export function inform(text: string): void {
  show(text, false)
}

/** Says what did not happen, and why. */
export function complain(outcome: string, cause: unknown): void {
  show(`${outcome}: ${cause instanceof Error ? cause.message : String(cause)}`, true)
}

export function clearNotice(): void {
  show('', false)
}

export function isComplaining(): boolean {
  return byId('notice').classList.contains('error')
}
