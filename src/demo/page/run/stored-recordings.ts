import * as is from '../../../core/validate.js'

/** A recording as a file, with what the page says about it. */
export interface RecordingFile {
  readonly name: string
  /** Absent if the browser had no room for it. */
  readonly text?: string
  readonly summary: string
}

const PREFIX = 'picket-recording:'
/** The version of an entry in storage. The recording inside it has its own. */
const VERSION = 1
const STORED = is.record<RecordingFile & { readonly version?: number }>({
  version: is.optional(is.version('the entry', VERSION)),
  name: is.NAME,
  text: is.optional(is.STRING),
  summary: is.STRING,
})

/** Each tab stores under a key of its own. */
export const OWN_KEY: string = `${PREFIX}${Date.now()}-${Math.random().toString(36).slice(2)}`

/** Keeps this tab's recording for the next visit, or else at least its summary. */
export function storeRecording(file: RecordingFile): void {
  const store = (value: RecordingFile): true | undefined =>
    attempt(() => {
      localStorage.setItem(OWN_KEY, JSON.stringify({ version: VERSION, ...value }))
      return true
    })
  if (!store(file)) store({ ...file, text: undefined })
}

export function forgetRecording(key: string): void {
  attempt(() => localStorage.removeItem(key))
}

/** By their keys, oldest first. */
export function storedRecordings(): [key: string, file: RecordingFile][] {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) ?? []
  return keys.sort().flatMap((key) => {
    const file = attempt(() => is.checked(STORED, JSON.parse(localStorage.getItem(key)!)))
    return file ? [[key, file]] : []
  })
}

/** Storage may be full or forbidden. The browser's question before leaving is then the only guard. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}
