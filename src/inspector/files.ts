import { MAX_FILE_SIZE } from '../formats/source.js'
import { make } from './dom.js'

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }))
  make('a', { href, download: name.replace(/^.*[/\\]/, '') }).click()
  setTimeout(() => URL.revokeObjectURL(href), 10_000)
}

interface FileHandler {
  open(name: string, bytes: Uint8Array): void
  /** Called with the error if the file cannot be read or `open` throws. */
  fail(error: unknown): void
}

/** A hidden input. Its `click()` asks the user for a file. */
export function filePicker(label: string, accept: string, { open, fail }: FileHandler): HTMLInputElement {
  const picker = make('input', { type: 'file', accept, hidden: '', 'aria-label': label })
  picker.addEventListener('change', async () => {
    const file = picker.files?.[0]
    if (!file) return
    try {
      // Reading one byte past the limit is enough for the loader to reject an oversized file.
      open(file.name, new Uint8Array(await file.slice(0, MAX_FILE_SIZE + 1).arrayBuffer()))
    } catch (error) {
      fail(error)
    }
    picker.value = ''
  })
  return picker
}
