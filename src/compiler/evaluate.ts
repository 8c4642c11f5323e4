/** Runs some source text again, with other values of the same names. */
export type Script<T> = (scope: object) => T

/**
 * Compiles source text that has the names of `scope` in scope.
 *
 * V8 caches by text and shares type feedback between the hits, which would make unrelated call sites polymorphic.
 * The random comment keeps each compilation apart.
 */
export function compileScript<T>(source: string, scope: object): Script<T> {
  const names = Object.keys(scope)
  const run = new Function(...names, `'use strict';${source}\n// ${Math.random()}`)
  return (values) => run(...names.map((name) => Reflect.get(values, name)))
}

/** Runs source text that has the given values in scope. */
export function evaluate<T>(source: string, scope: object): T {
  return compileScript<T>(source, scope)(scope)
}

/** False under a Content-Security-Policy without `unsafe-eval`. */
export function canEvaluate(): boolean {
  try {
    return evaluate('return true', {})
  } catch {
    return false
  }
}
