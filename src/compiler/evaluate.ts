/** Compiled source text. Each call runs it with other values for the names in its scope. */
export type CompiledSource<T> = (scope: object) => T

/**
 * Compiles source text that has the names of `scope` in scope.
 *
 * V8 caches by text and shares type feedback between the hits, which would make unrelated call sites polymorphic.
 * The random comment keeps each compilation apart.
 */
export function compileSource<T>(source: string, scope: object): CompiledSource<T> {
  const names = Object.keys(scope)
  const run = new Function(...names, `'use strict';${source}\n// ${Math.random()}`)
  return (values) => run(...names.map((name) => Reflect.get(values, name)))
}

/** Runs source text that has the given values in scope. */
export function evaluate<T>(source: string, scope: object): T {
  return compileSource<T>(source, scope)(scope)
}

/** False under a Content-Security-Policy without `unsafe-eval`. */
export function canEvaluate(): boolean {
  try {
    return evaluate('return true', {})
  } catch {
    return false
  }
}
