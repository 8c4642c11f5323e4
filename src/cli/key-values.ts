// The values that `trace --set` gives to keys.
import { describe, unknownName } from '../core/errors.js'
import { action, type BehaviorEngine, type BlackboardSchema, defineTree, Status } from '../index.js'
import { BAD_USAGE, CommandError, withExitCode } from './command.js'
import { ENTITY } from './mocks.js'

export interface KeyValue {
  /** For `target.health=5`: the entity key through which the key is reached. */
  readonly through: string | undefined
  readonly key: string
  readonly value: unknown
}

/** `KEY=VALUE` or `KEY.KEY=VALUE`. The value is JSON, or else an enum's name. */
export function readKeyValue(text: string): KeyValue {
  const [, through, key, given] = text.match(/^(?:([^.=]+)\.)?([^.=]+)=(.+)$/s) ?? []
  if (!key || !given) throw new CommandError(`--set takes KEY=VALUE, got ${describe(text)}`, BAD_USAGE)
  try {
    return { through, key, value: JSON.parse(given) }
  } catch {
    if (!/^[{["]/.test(given)) return { through, key, value: given }
    throw new CommandError(`--set ${key}: the value is not JSON; write a vector as {"x":1,"y":2}`, BAD_USAGE)
  }
}

const IDLE = defineTree('other', action('Idle', () => Status.Running)())

/** An entity key that is empty, and through which a key is set, gets an entity of its own. */
export function setKeys(behavior: BehaviorEngine, keys: BlackboardSchema, values: readonly KeyValue[]): void {
  const set = (entity: number, key: string, value: unknown): void => behavior.set(entity, key, value as never)
  const entityIn = (key: string): number => {
    if (Object(keys[key]).kind !== 'entity') throw new Error(`${describe(key)} does not hold an entity`)
    const held: unknown = behavior.get(ENTITY, key)
    let entity = (held as number | null) ?? ENTITY
    while (held === null && behavior.treeOf(entity)) entity++
    if (!behavior.treeOf(entity)) behavior.attach(entity, IDLE)
    set(ENTITY, key, entity)
    return entity
  }
  for (const { through, key, value } of values) {
    withExitCode(BAD_USAGE, '--set: ', () => {
      const unknown = [through ?? key, key].find((name) => !Object.hasOwn(keys, name))
      if (unknown !== undefined) throw new Error(unknownName('key', unknown, Object.keys(keys)))
      set(through === undefined ? ENTITY : entityIn(through), key, value)
    })
  }
}
