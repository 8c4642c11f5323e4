import { createRandom, distance, type Vec2 } from 'picket-ai'
import type { Size } from '../../scaffold/field.js'
import type { Setup } from '../../scaffold/scene.js'

const AREA_PER_GUARD = 7200
const MIN_WIDTH = 1200
const ASPECT = 1.6
const MARGIN = 30
const ROUTE = { shortest: 140, longest: 480 }

export interface RoutePlan extends Size {
  /** Called once for each guard. It starts at `home`. */
  route(): { home: Vec2; post: Vec2 }
}

/** Random routes, on a field that grows with the crowd. */
export function scatterRoutes(setup: Setup): RoutePlan {
  const width = Math.max(MIN_WIDTH, Math.round(Math.sqrt(setup.agents * AREA_PER_GUARD * ASPECT)))
  const height = Math.round(width / ASPECT)
  const random = createRandom(setup.seed)
  const near = (middle: number, reach: number, size: number): number => {
    const [low, high] = [Math.max(MARGIN, middle - reach), Math.min(size - MARGIN, middle + reach)]
    return low + random() * (high - low)
  }
  return {
    width,
    height,
    route() {
      const home = { x: near(0, width, width), y: near(0, height, height) }
      for (;;) {
        const post = { x: near(home.x, ROUTE.longest, width), y: near(home.y, ROUTE.longest, height) }
        const length = distance(home, post)
        if (length >= ROUTE.shortest && length <= ROUTE.longest) return { home, post }
      }
    },
  }
}
