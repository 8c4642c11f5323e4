import type { World } from './world.js'

/** Wraps a view so that it stays on one entity, for code that outlives its turn. Slow, and made for each use. */
export function pin(target: object, world: World, entity: number, assertLive: () => void): object {
  const { cursor, blackboard } = world
  const onEntity = <T>(work: () => T): T => {
    assertLive()
    const previous = cursor.entity
    cursor.entity = entity
    try {
      return work()
    } finally {
      cursor.entity = previous
    }
  }
  const read = (name: string | symbol): unknown => {
    const held = onEntity(() => Reflect.get(target, name))
    if (held === blackboard.view.random) return () => onEntity(blackboard.view.random)
    return blackboard.vectors.has(held as object) ? pin(held as object, world, entity, assertLive) : held
  }
  return new Proxy(
    {},
    {
      get: (_, name) => read(name),
      set: (_, name, value) => onEntity(() => Reflect.set(target, name, value)),
      has: (_, name) => name in target,
      ownKeys: () => Object.keys(target),
      getOwnPropertyDescriptor: (_, name) =>
        Object.hasOwn(target, name)
          ? { value: read(name), writable: true, enumerable: true, configurable: true }
          : undefined,
    },
  )
}
