import { byId } from './dom.js'

function show(text: string, isError: boolean): void {
  const notice = byId('notice')
  notice.hidden = text === ''
  notice.classList.toggle('error', isError)
  byId('notice-text').textContent = text
}

export function showInfo(text: string): void {
  show(text, false)
}

/** Shows an error: `outcome` says what failed, and `cause` why. */
export function showError(outcome: string, cause: unknown): void {
  show(`${outcome}: ${cause instanceof Error ? cause.message : String(cause)}`, true)
}

export function clearNotice(): void {
  show('', false)
}

export function isShowingError(): boolean {
  return byId('notice').classList.contains('error')
}
