// The code of the module that `?tree` gives. `source` is code too: a string literal, or a script's function.

export function builtModule(file: string, source: string): string {
  return `const source = ${source}
export default { file: ${JSON.stringify(file)}, source }
`
}

/**
 * Every version of the module updates the first one's object, which is the one that the game holds. If the game could
 * not start on the file, nothing follows it, so a change loads the page again. A fault that the game does not catch goes
 * to Vite's overlay.
 */
export function servedModule(file: string, source: string): string {
  return `const source = ${source}
const file = import.meta.hot?.data.file ?? { file: ${JSON.stringify(file)}, listeners: new Set() }
file.source = source
if (import.meta.hot) {
  if (file.hasFailed) globalThis.location?.reload?.()
  file.dev = {
    failed(error) {
      file.hasFailed = true
      const show = (event) => {
        const Overlay = globalThis.customElements?.get('vite-error-overlay')
        if (Overlay && (event.error ?? event.reason) === error)
          document.body.append(new Overlay({ plugin: 'picket', message: error.message, stack: '' }))
      }
      for (const type of ['error', 'unhandledrejection']) globalThis.addEventListener?.(type, show)
    },
  }
  import.meta.hot.data.file = file
  import.meta.hot.accept()
  for (const listener of file.listeners) listener()
}
export default file
`
}
