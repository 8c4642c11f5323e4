import { Group, MathUtils } from 'three'
import type { Game } from '../game/game'
import { UPSTAIRS } from '../game/level'
import { bodies, type Kind, placeOf } from '../game/world'
import { FIGURES } from './figures'
import { createSigns } from './signs'

interface Actor {
  kind: Kind
  figure: Group
  signs?: ReturnType<typeof createSigns>
}

/** A figure for each body of one game. */
export function createActors(game: Game) {
  const { world } = game
  const { Body, Velocity, Facing, Guard } = world.components
  const view = new Group()
  const actors = new Map<number, Actor>()

  function add(entity: number): Actor {
    const kind = Body.kind[entity]
    const signs = kind === 'small' || kind === 'large' ? createSigns(game, entity, kind) : undefined
    const actor = { kind, figure: FIGURES[kind].clone(), signs }
    actors.set(entity, actor)
    view.add(actor.figure)
    if (signs) view.add(signs.view)
    return actor
  }

  function pose(entity: number, { kind, figure }: Actor, dt: number): void {
    const { seconds, safeTimer, phase } = world.state
    if (kind === 'present') figure.rotation.y = 1.2 * seconds
    if (kind === 'present' || kind === 'snowball') return
    const pace = Math.min(1, Math.hypot(Velocity.x[entity], Velocity.z[entity]) / 3)
    const sway = Math.sin((kind === 'large' ? 8 : 13) * seconds + entity)
    const turn = Math.atan2(Facing.x[entity], Facing.z[entity]) - figure.rotation.y
    figure.rotation.y += Math.atan2(Math.sin(turn), Math.cos(turn)) * Math.min(1, 18 * dt)
    figure.rotation.z = 0.12 * pace * sway
    figure.position.y += 0.1 * pace * Math.abs(sway)
    const ducking = kind !== 'player' && Guard.mood[entity] === 'hiding' ? 0.8 : 1
    figure.scale.y = MathUtils.damp(figure.scale.y, ducking * figure.scale.x, 12, dt)
    if (kind === 'player') figure.visible = safeTimer <= 0 || safeTimer % 0.25 < 0.16 || phase !== 'playing'
  }

  function update(dt: number, isInHall: boolean): void {
    const present = bodies(world)
    for (const [entity, { kind, figure }] of actors) {
      if (present.includes(entity) && Body.kind[entity] === kind) continue
      view.remove(figure)
      actors.delete(entity)
    }
    for (const entity of present) {
      const actor = actors.get(entity) ?? add(entity)
      const { figure, signs } = actor
      const at = placeOf(world, entity)
      figure.position.copy(at)
      // Whoever is on the terrace goes with it.
      figure.visible = !(isInHall && at.y > UPSTAIRS - 0.5 && at.x < 4)
      pose(entity, actor, dt)
      if (!signs) continue
      signs.view.position.copy(at)
      signs.view.visible = figure.visible
      signs.update()
    }
  }

  const guards = (): Group[] =>
    [...actors.values()].flatMap(({ figure, signs }) => (signs && figure.visible ? figure : []))

  function dispose(): void {
    view.removeFromParent()
    for (const { signs } of actors.values()) signs?.dispose()
  }

  return { view, update, guards, dispose }
}
