import { checkedFunction } from './settings.js'

// All worlds share these, since a warning can come from a call that has no world, such as reading a level.
const given = new Set<string>()
let handler: ((message: string) => void) | undefined

/** Reports a likely mistake, unless the same message has been reported already. */
export function warnOnce(message: string): void {
  if (given.has(message)) return
  given.add(message)
  if (handler) handler(message)
  else console.warn(`Picket: ${message}`)
}

/** Sends warnings to `next`, or with no argument to `console.warn` again. Each one can then be reported once more. */
export function setWarningHandler(next?: (message: string) => void): void {
  handler = checkedFunction('a warning handler', next)
  given.clear()
}
