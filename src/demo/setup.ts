import { PicketError } from 'picket-ai'
import type { Scene, Setup } from './scaffold/scene.js'
import { SCENES } from './scenes/index.js'

/** What a URL, a command line or a file asks for. Whatever is left out gets its default. */
export type Request = Partial<Record<'scene' | 'agents' | 'seed' | 'variant' | 'level', unknown>>

export function chooseScene(request: Request): { scene: Scene; setup: Setup } {
  const name = oneOf(
    'scene',
    request.scene,
    SCENES.map((scene) => scene.name),
  )
  const scene = SCENES.find((candidate) => candidate.name === name)!
  if (!scene.variants && (request.variant ?? undefined) !== undefined)
    throw new PicketError(`the scene ${name} has no variants`)
  const level = request.level ?? undefined
  if (!scene.checkLevel && level !== undefined) throw new PicketError(`the scene ${name} takes no level`)
  const variant = scene.variants && oneOf('variant', request.variant, scene.variants)
  const isOmitted = scene.omitsDefaultVariant && variant === scene.variants?.[0]
  return {
    scene,
    setup: {
      agents: wholeNumber('agents', request.agents ?? scene.defaultAgents, 1, scene.maxAgents),
      seed: wholeNumber('seed', request.seed ?? 1, 0, Number.MAX_SAFE_INTEGER),
      ...(variant !== undefined && !isOmitted && { variant }),
      ...(level !== undefined && { level: scene.checkLevel!(level) }),
    },
  }
}

export function wholeNumber(name: string, given: unknown, min: number, max: number): number {
  const number = typeof given === 'string' && /^\s*\d+\s*$/.test(given) ? Number(given) : given
  if (typeof number === 'number' && Number.isInteger(number) && number >= min && number <= max) return number
  const range = max === Number.MAX_SAFE_INTEGER ? `, ${min} or more` : ` from ${min} to ${max}`
  throw new PicketError(`${name} must be a whole number${range}, got ${quote(given)}`)
}

export function quote(value: unknown): string {
  const text = JSON.stringify(value) ?? 'nothing'
  return text.length > 60 ? `${text.slice(0, 60)}…` : text
}

export function oneOf(name: string, given: unknown, options: readonly string[]): string {
  const chosen = options.find((option) => option === (given ?? options[0]))
  if (chosen === undefined) throw new PicketError(`unknown ${name} ${quote(given)}; choose from ${options.join(', ')}`)
  return chosen
}
