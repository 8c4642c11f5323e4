/**
 * Runs source text that has the given values in scope.
 *
 * V8 caches by text and shares type feedback between the hits, which would make unrelated call sites polymorphic.
 * The random comment keeps each compilation apart.
 */
export function evaluate<T>(source: string, scope: Readonly<Record<string, unknown>>): T {
  return new Function(...Object.keys(scope), `'use strict';${source}\n// ${Math.random()}`)(...Object.values(scope))
}

/** False under a Content-Security-Policy without `unsafe-eval`. */
export function canEvaluate(): boolean {
  try {
    return evaluate('return true', {})
  } catch {
    return false
  }
}
