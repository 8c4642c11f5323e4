/** The number is the version of what is stored under it. */
const PREFIX = 'picket-inspector:1:'

/** The user's choices about the panel's layout, shared by the games of one origin. */
export interface Preferences {
  readonly dock: 'bottom' | 'side' | 'full'
  /** Percentages of the window's size. Undefined until the user has resized the panel. */
  readonly width: number | undefined
  readonly height: number | undefined
  /** How the editor shows a tree's nodes, and the selected node's form. */
  readonly nodes: 'graph' | 'list'
  readonly form: 'card' | 'pane'
}

/** Choices that storage refused to save. They last until the page is closed. */
const unsaved = new Map<string, string>()

/** A choice that is missing or damaged gets its default. */
export function readPreferences(): Preferences {
  return {
    dock: readChoice('dock', ['bottom', 'side', 'full']),
    width: readPercentage('width'),
    height: readPercentage('height'),
    nodes: readChoice('nodes', ['graph', 'list']),
    form: readChoice('form', ['card', 'pane']),
  }
}

export function writePreference<Name extends keyof Preferences>(
  name: Name,
  value: NonNullable<Preferences[Name]>,
): void {
  try {
    localStorage.setItem(PREFIX + name, String(value))
    unsaved.delete(name)
  } catch {
    unsaved.set(name, String(value))
  }
}

/** The first option is the default. */
function readChoice<T extends string>(name: keyof Preferences, options: readonly T[]): T {
  const stored = read(name)
  return options.find((option) => option === stored) ?? options[0]!
}

function readPercentage(name: keyof Preferences): number | undefined {
  const share = Number(read(name))
  return share > 0 && share <= 100 ? share : undefined
}

function read(name: keyof Preferences): string | null {
  try {
    return unsaved.get(name) ?? localStorage.getItem(PREFIX + name)
  } catch {
    return null
  }
}
