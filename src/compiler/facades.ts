import { type Accessor, expose } from './accessors.js'
import { evaluate } from './evaluate.js'

const FORWARD = 'return { key, get() { return this[key].get() }, set(value) { this[key].set(value) } }'

/**
 * An object with accessors of its own has a hidden class of its own, and a leaf that meets a thousand of those is many
 * times slower. The function that this returns gives a forwarding object, whose hidden class depends only on the names.
 */
export function createFacades(): (target: object) => object {
  const forwards = new Map<string, Accessor & { key: symbol }>()
  const facades = new WeakMap<object, object>()
  return (target) => {
    if (facades.has(target)) return facades.get(target)!
    const facade = {}
    facades.set(target, facade)
    for (const name of Object.keys(target)) {
      const held = Object.getOwnPropertyDescriptor(target, name)!
      if (!held.get) Object.defineProperty(facade, name, held)
      else {
        if (!forwards.has(name)) forwards.set(name, evaluate(FORWARD, { key: Symbol() }))
        const forward = forwards.get(name)!
        expose(Object.defineProperty(facade, forward.key, { value: held }), name, forward)
      }
    }
    return Object.preventExtensions(facade)
  }
}
