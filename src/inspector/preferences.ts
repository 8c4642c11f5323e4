/** The number is the version of what is stored under it. */
const PREFIX = 'picket-inspector:1:'

/** Choices that storage refused to save. They last until the page is closed. */
const unsaved = new Map<string, string>()

/** A choice about the panel's layout, shared by the games of one origin. The caller must check what it reads. */
export function readPreference(name: string): string | undefined {
  try {
    return unsaved.get(name) ?? localStorage.getItem(PREFIX + name) ?? undefined
  } catch {
    return undefined
  }
}

export function writePreference(name: string, value: string): void {
  try {
    localStorage.setItem(PREFIX + name, value)
    unsaved.delete(name)
  } catch {
    unsaved.set(name, value)
  }
}
