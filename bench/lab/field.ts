import { cos, createRandom, sin, type Vec2 } from 'picket-ai'
import type { Game, Subject } from '../harness/case.js'
import { type Allocate, columnIn, createPoints, type Points, pointsIn, spawn } from '../harness/spawn.js'

const WIDTH = 900
const HEIGHT = 700

export interface Field extends Game {
  /** The component that every guard has. */
  readonly component: object
  readonly position: Points
  /** The two ends of each guard's route. */
  readonly home: Points
  readonly post: Points
  /** Half do, as they would after a while, so that a short game is no easier to predict than a long one. */
  readonly startsHomeward: Uint8Array
  readonly player: Readonly<Vec2>
}

/** The lab's field, whatever the count, so that the mix of states does not depend on it. */
export function createField(count: number): Field {
  const { world, component, agents, length } = spawn(count)
  const scatter = (stream: number): Points => {
    const random = createRandom(1, stream)
    return createPoints(length, () => ({ x: random() * WIDTH, y: random() * HEIGHT }))
  }
  const home = scatter(0)
  const position = scatter(2)
  const coin = createRandom(1, 3)
  const state = new Uint8Array(length)
  const player = { x: 0.5, y: 0.5 }
  return {
    world,
    component,
    agents,
    position,
    home,
    post: scatter(1),
    state,
    startsHomeward: state.map(() => (coin() < 0.5 ? 1 : 0)),
    player,
    written: [position.x, position.y, state],
    advance(time) {
      // The player circles the field faster than guards chase, or they would all end in one heap.
      player.x = WIDTH * (0.5 + 0.48 * cos(time * 2))
      player.y = HEIGHT * (0.5 + 0.48 * sin(time * 2))
    },
  }
}

/** For a subject that plays on the same field, in columns of doubles. */
export const ON_DOUBLES: Pick<Subject<Field>, 'variant' | 'createGame' | 'sizes'> = {
  variant: 'double columns',
  sizes: [10_000],
  createGame(count) {
    const field = createField(count)
    const widened = ({ x, y }: Points): Points =>
      ({ x: Float64Array.from(x), y: Float64Array.from(y) }) as unknown as Points
    const [position, home, post] = [widened(field.position), widened(field.home), widened(field.post)]
    return { ...field, position, home, post, written: [position.x, position.y, field.state] }
  },
}

/** The same field, in columns that threads can share or that need no copying. */
export function createFieldIn(allocate: Allocate, count: number): Field {
  const field = createField(count)
  const [position, home, post] = [field.position, field.home, field.post].map((points) =>
    pointsIn(allocate, points),
  ) as [Points, Points, Points]
  const state = columnIn(allocate, field.state)
  return { ...field, position, home, post, state, written: [position.x, position.y, state] }
}
