import { type ExprFunction, markDefined } from '../functions.js'
import type { Signature } from './usage.js'

const EMPTY = { number: 0, boolean: true, entity: null, vec2: { x: 0, y: 0 }, vec3: { x: 0, y: 0, z: 0 } }

/** A function that gives 0, true, null or zeros. One that gives a boolean takes it from `answer`, if there is one. */
export function mockFunction(name: string, signature: Signature, answer?: () => unknown): ExprFunction {
  const { returns } = signature
  const call = (): unknown => {
    const answered = answer?.()
    return returns === 'boolean' && answer ? Boolean(answered) : returns && EMPTY[returns]
  }
  return markDefined({ ...signature, name, call })
}
