import { type Slot, set } from './ops.js'
import type { Scope } from './scope.js'

/** A flag that is set during the first turn after the event was sent. `suffix` tells a node's mailboxes apart. */
export function mailbox(scope: Scope, event: string, suffix = ''): Slot {
  const { layout, prologue } = scope.tree
  const sent = scope.counter(`sent${suffix}`)
  const delivered = scope.counter(`delivered${suffix}`, 1, 'scratch')
  if (!layout.mailboxes.has(event)) layout.mailboxes.set(event, [])
  layout.mailboxes.get(event)!.push(sent)
  prologue.push(set(delivered, sent), set(sent, 0))
  return delivered
}
