import type { Vec2 } from 'picket-ai'
import { DT } from '../harness/case.js'
import type { Colony } from './colony.js'
import type { Settler } from './settler.js'

/**
 * The closure tree's view of the agent under `cursor`. Every accessor is written out, because one made in a loop would
 * share its type feedback with the rest, and be slower.
 */
export function createView(colony: Colony, cursor: { readonly entity: number }): Settler {
  const { state, health, hunger, stamina, load, tool, coins, arrows, job } = colony
  const { x: positionX, y: positionY } = colony.position
  const { x: homeX, y: homeY } = colony.home
  const { x: siteX, y: siteY } = colony.site
  const goalX = new Float64Array(state.length)
  const goalY = new Float64Array(state.length)
  const progress = new Float32Array(state.length)

  class Position {
    get x(): number {
      return positionX[cursor.entity]!
    }
    set x(value: number) {
      positionX[cursor.entity] = value
    }
    get y(): number {
      return positionY[cursor.entity]!
    }
    set y(value: number) {
      positionY[cursor.entity] = value
    }
  }

  class Home {
    get x(): number {
      return homeX[cursor.entity]!
    }
    get y(): number {
      return homeY[cursor.entity]!
    }
  }

  class Site {
    get x(): number {
      return siteX[cursor.entity]!
    }
    get y(): number {
      return siteY[cursor.entity]!
    }
  }

  class Goal {
    get x(): number {
      return goalX[cursor.entity]!
    }
    set x(value: number) {
      goalX[cursor.entity] = value
    }
    get y(): number {
      return goalY[cursor.entity]!
    }
    set y(value: number) {
      goalY[cursor.entity] = value
    }
  }

  class View implements Settler {
    readonly dt = DT
    readonly position = new Position()
    readonly home = new Home()
    readonly site = new Site()
    readonly goal = new Goal()
    readonly fire: Readonly<Vec2> = colony.fire
    readonly raider: Readonly<Vec2> = colony.raider
    get progress(): number {
      return progress[cursor.entity]!
    }
    set progress(value: number) {
      progress[cursor.entity] = value
    }
    get state(): number {
      return state[cursor.entity]!
    }
    set state(value: number) {
      state[cursor.entity] = value
    }
    get health(): number {
      return health[cursor.entity]!
    }
    set health(value: number) {
      health[cursor.entity] = value
    }
    get hunger(): number {
      return hunger[cursor.entity]!
    }
    set hunger(value: number) {
      hunger[cursor.entity] = value
    }
    get stamina(): number {
      return stamina[cursor.entity]!
    }
    set stamina(value: number) {
      stamina[cursor.entity] = value
    }
    get load(): number {
      return load[cursor.entity]!
    }
    set load(value: number) {
      load[cursor.entity] = value
    }
    get tool(): number {
      return tool[cursor.entity]!
    }
    set tool(value: number) {
      tool[cursor.entity] = value
    }
    get coins(): number {
      return coins[cursor.entity]!
    }
    set coins(value: number) {
      coins[cursor.entity] = value
    }
    get arrows(): number {
      return arrows[cursor.entity]!
    }
    set arrows(value: number) {
      arrows[cursor.entity] = value
    }
    get job(): number {
      return job[cursor.entity]!
    }
    set job(value: number) {
      job[cursor.entity] = value
    }
  }

  return new View()
}
