// Writes saved contents back into the objects that had them.
import { warnOnce } from '../../core/warnings.js'

function expectWritten(wasWritten: boolean): void {
  if (!wasWritten)
    warnOnce('an object has been frozen or sealed since it was saved, so a rewind cannot put its contents back')
}

export function writeList(list: unknown[], items: readonly unknown[], start: number, end: number): void {
  if (list.length !== end - start) expectWritten(Reflect.set(list, 'length', end - start))
  for (let i = start; i < end; i++) {
    if (!Object.is(list[i - start], items[i])) expectWritten(Reflect.set(list, i - start, items[i]))
  }
}

/** `items` has names and values by turns. */
export function writeFields(
  object: Record<string, unknown>,
  items: readonly unknown[],
  start: number,
  end: number,
): void {
  // The order of its names is state too, so from the first that differs they are all put in again.
  let same = start
  let differs = false
  for (const name in object) {
    differs ||= same === end || items[same] !== name
    if (differs) expectWritten(Reflect.deleteProperty(object, name))
    else same += 2
  }
  for (let i = start; i < end; i += 2) {
    const name = items[i] as string
    const value = items[i + 1]
    if (i >= same)
      expectWritten(
        Reflect.defineProperty(object, name, { value, writable: true, enumerable: true, configurable: true }),
      )
    else if (!Object.is(object[name], value)) expectWritten(Reflect.set(object, name, value))
  }
}
