// The commands run scripts without their game, and so guess from the text what the game would supply.
const WORD = /[\p{ID_Start}$_][\p{ID_Continue}$]*/gu
const ADDED_LEAF = new RegExp(`\\bAdd(?:Action|Condition)\\(\\s*(${WORD.source})\\s*\\)`, 'gu')

export function wordsIn(script: string): string[] {
  return script.match(WORD) ?? []
}

/** The bare names that a script adds as leaves. */
export function leavesAddedBy(script: string): string[] {
  return [...script.matchAll(ADDED_LEAF)].map(([, name]) => name!).filter(canBeGlobal)
}

/** Whether a script could use the name for something of the game's. */
export function canBeGlobal(name: string): boolean {
  if (name === 'undefined' || name.match(WORD)?.[0] !== name) return false
  try {
    // Only compiled, which fails for a reserved word.
    new Function(name, '"use strict"')
    return true
  } catch {
    return false
  }
}
