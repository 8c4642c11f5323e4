// Each line under a directive is one mistake, which the compiler must catch.
import * as p from 'picket-ai'

const { defineTree, fromKey, key, param, Status } = p

const behavior = p.createBehaviorEngine({
  blackboard: { health: new Float32Array(8), mood: key.enum(['calm', 'angry']), target: key.entity() },
})
const idle = p.action('Idle', () => Status.Running)
const armed = p.condition('Armed', (bb: { ammo: number }) => bb.ammo > 0)
const hurt = p.condition('Hurt', (bb: { health: number }) => bb.health < 5)
const named = p.condition('Named', (bb: { health: string }) => bb.health !== '')
const aim = p.effect('Aim', { params: { at: param.entity(), spread: param.number({ default: 0 }) }, run() {} })
const rest = defineTree('rest', { seconds: param.number() }, ({ seconds }) => p.wait({ seconds }))

// @ts-expect-error a leaf needs a key that is missing
behavior.attach(1, defineTree('t', armed()))
// @ts-expect-error the same, deep among leaves that fit
behavior.attach(1, defineTree('t', p.selector(hurt(), p.when({ aborts: 'self' }, p.invert(armed()), idle()))))
// @ts-expect-error the same, in a subtree
behavior.attach(1, defineTree('t', p.subtree(defineTree('part', armed()))))
// @ts-expect-error a leaf needs a key of another type
behavior.attach(1, defineTree('t', p.sequence(hurt(), named())))
// @ts-expect-error a stock node names a missing key
behavior.attach(1, defineTree('t', p.isSet({ key: 'ammo' })))
// @ts-expect-error a parameter is bound to a missing key
behavior.attach(1, defineTree('t', p.wait({ seconds: fromKey('ammo') })))
// @ts-expect-error a parameter of any type is bound to a missing key
behavior.attach(1, defineTree('t', p.compare({ key: 'health', to: fromKey('ammo') })))
// @ts-expect-error a parameter is bound to a key of another type
behavior.attach(1, defineTree('t', p.subtree(rest, { seconds: fromKey('mood') })))
// @ts-expect-error an entity parameter names another kind of key
behavior.attach(1, defineTree('t', aim({ at: 'mood' })))
// @ts-expect-error a watched key is not on the leaf's blackboard
p.condition('C', { watches: ['helth'], check: (bb: { health: number }) => bb.health > 0 })
// @ts-expect-error an unknown key
behavior.get(1, 'ammo')
// @ts-expect-error no name of the enum
behavior.set(1, 'mood', 'sad')
// @ts-expect-error an initial value of another type
behavior.attach(1, defineTree('t', idle()), { health: 'full' })
// @ts-expect-error the key is not shared
behavior.shared.mood
// @ts-expect-error the key is the engine's
behavior.rebind({ mood: [] })

// @ts-expect-error a missing parameter
aim({ spread: 1 })
// @ts-expect-error no parameters at all
p.wait()
// @ts-expect-error a misspelt parameter
aim({ at: 'target', spred: 1 })
// @ts-expect-error a parameter of another type
aim({ at: 'target', spread: 'wide' })
// @ts-expect-error no such choice
p.when({ aborts: 'all' }, hurt(), idle())
// @ts-expect-error a subtree's parameter is missing
p.subtree(rest)
// @ts-expect-error a subtree's parameter is misspelt
p.subtree(rest, { seconds: 1, second: 1 })
// @ts-expect-error a tree parameter of another type
defineTree('t', { label: param.string() }, ({ label }) => p.wait({ seconds: label }))
// @ts-expect-error memory that was not declared
p.action('A', { memory: { steps: key.u8() }, tick: (_bb, _params, memory) => memory.step })

// @ts-expect-error an action returns a boolean
p.action('A', () => true)
// @ts-expect-error an action returns nothing
p.action('A', { tick() {} })
// @ts-expect-error an action returns a number that is no status
p.action('A', () => 3)
// @ts-expect-error an action returns a promise
p.action('A', async () => Status.Success)
// @ts-expect-error a condition runs
p.condition('C', () => Status.Running)
// @ts-expect-error a promise gives Running
p.asyncAction('A', async () => Status.Running)

// @ts-expect-error a decorator without a child
p.invert()
// @ts-expect-error a decorator with two
p.cooldown({ seconds: 1 }, idle(), idle())
// @ts-expect-error a leaf with a child
idle(idle())
// @ts-expect-error a builder that was not called
p.sequence(idle)
// @ts-expect-error a node where a tree belongs
behavior.attach(1, idle())
