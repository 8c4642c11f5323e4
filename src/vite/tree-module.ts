// The code of the module that `?tree` gives. `source` is code too: a string literal, or a script's function.

export function builtModule(file: string, source: string): string {
  return `const source = ${source}
export default { file: ${JSON.stringify(file)}, source }
`
}

/** What the editor needs to save a file. */
interface Saving {
  /** The path to post to. */
  readonly url: string
  readonly text: string
  readonly globals: readonly string[]
}

/**
 * Every version of the module updates the first one's object, which is the one that the game holds. If the game could
 * not start on the file, nothing follows it, so a change loads the page again.
 */
export function servedModule(file: string, source: string, saving?: Saving): string {
  return `const source = ${source}
const file = import.meta.hot?.data.file ?? { file: ${JSON.stringify(file)}, listeners: new Set() }
file.source = source
if (import.meta.hot) {
  if (file.hasFailed) globalThis.location?.reload?.()
  const saving = ${JSON.stringify(saving)}
  file.dev = { ${FAILED}, saving: saving && { ...saving, ${SAVE} } }
  import.meta.hot.data.file = file
  import.meta.hot.accept()
  for (const listener of file.listeners) listener()
}
export default file
`
}

/** A fault that the game does not catch goes to Vite's overlay. */
const FAILED = `failed(error) {
    file.hasFailed = true
    const show = (event) => {
      const Overlay = globalThis.customElements?.get('vite-error-overlay')
      if (Overlay && (event.error ?? event.reason) === error)
        document.body.append(new Overlay({ plugin: 'picket', message: error.message, stack: '' }))
    }
    for (const type of ['error', 'unhandledrejection']) globalThis.addEventListener?.(type, show)
  }`

/** The referrer policy is set because under `no-referrer` a browser may send its origin as "null". */
const SAVE = `async save(text, base) {
    if (!import.meta.url.startsWith(location.origin + '/'))
      throw new Error('only a page that the development server itself serves may save')
    const response = await fetch(location.origin + saving.url, {
      method: 'POST',
      referrerPolicy: 'same-origin',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify({ file: file.file, base, text }),
      signal: AbortSignal.timeout(20000),
    }).catch(() => {
      throw new Error('the development server does not answer')
    })
    if (response.status !== 204) throw new Error((await response.text()) || 'the server answered ' + response.status)
  }`
