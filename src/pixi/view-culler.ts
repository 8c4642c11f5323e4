import type { CrowdColumns, Viewpoint } from './layer.js'

/** Finds the entities that are in view, in the crowd's order. */
export class ViewCuller {
  entities: Uint32Array = new Uint32Array(0)
  count = 0

  /** `margin` widens the bounds, in world units. */
  find({ entities, position: { x, y } }: CrowdColumns, { bounds }: Viewpoint, margin: number): void {
    if (this.entities.length < entities.length) this.entities = new Uint32Array(Math.ceil(entities.length * 1.25))
    const found = this.entities
    const left = bounds.x - margin
    const top = bounds.y - margin
    const right = bounds.x + bounds.width + margin
    const bottom = bounds.y + bounds.height + margin
    let count = 0
    for (let i = 0; i < entities.length; i++) {
      const entity = entities[i]!
      const px = x[entity]!
      const py = y[entity]!
      found[count] = entity
      // Branchless, since in a scattered crowd these branches would be unpredictable.
      count += +(px >= left) & +(px <= right) & +(py >= top) & +(py <= bottom)
    }
    this.count = count
  }
}
