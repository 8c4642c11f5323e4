import { cos, sin } from '../core/math.js'
import { param } from '../core/params.js'
import { NAME, optional } from '../core/validate.js'
import { Point } from '../spatial/point.js'
import { CONTEXT, COUNT, HEADING, LENGTH, type ObjectSpec, PLACE } from './fields.js'
import type { Linker, QueryState } from './linker.js'
import { type Context, type Heading, MAX_ITEMS, type QueryGenerator } from './query.js'

export interface GeneratorType<G = Required<QueryGenerator>> extends ObjectSpec<G> {
  /** Returns a function that fills `run.items`. */
  link(generator: G, linker: Linker): (run: QueryState) => void
}

type GeneratorTypes = { readonly [G in QueryGenerator as G['type']]: GeneratorType<Required<G>> }

const PATTERN = { around: CONTEXT, radius: LENGTH, offMap: param.choice(['drop', 'snap', 'keep'], { default: 'drop' }) }

export const GENERATORS: GeneratorTypes = {
  grid: {
    params: { ...PATTERN, spacing: LENGTH },
    check: (grid) =>
      grid.spacing > 0 ? itemLimitFault(gridWidth(grid) * gridWidth(grid)) : '"spacing" must be above 0',
    link(grid, linker) {
      const line = times(gridWidth(grid), (i) => (i - (gridWidth(grid) - 1) / 2) * grid.spacing)
      const offsets = line.flatMap((y) => line.flatMap((x) => [x, y]))
      return placePattern(offsets, grid.around, linker)
    },
  },
  circle: {
    params: { ...PATTERN, points: COUNT },
    check: ({ points }) => itemLimitFault(points),
    link: ({ around, radius, points }, linker) => placePattern(arcs([radius], fullTurn(points)), around, linker),
  },
  donut: {
    params: { ...PATTERN, innerRadius: LENGTH, rings: COUNT, points: COUNT },
    check: ({ innerRadius, radius, rings, points }) =>
      innerRadius > radius
        ? `"innerRadius" is ${innerRadius}, which is above "radius", ${radius}`
        : itemLimitFault(rings * points),
    link: ({ around, innerRadius, radius, rings, points }, linker) =>
      placePattern(arcs(spread(innerRadius, radius, rings), fullTurn(points)), around, linker),
  },
  cone: {
    params: {
      ...PATTERN,
      toward: HEADING,
      halfAngle: param.number({ min: 0, max: Math.PI }),
      rings: COUNT,
      points: COUNT,
    },
    check: ({ rings, points }) => itemLimitFault(rings * points),
    link({ around, toward, radius, halfAngle, rings, points }, linker) {
      const angles = spread(-halfAngle, halfAngle, points)
      return placePattern(arcs(spread(radius / rings, radius, rings), angles), around, linker, toward)
    },
  },
  entities: {
    params: { set: NAME, around: PLACE, radius: { ...optional(LENGTH), default: Infinity } },
    link({ set, around, radius }, linker) {
      const [members, context, centre] = [linker.neighbours(set, radius), linker.context(around), new Point()]
      return (run) => members.gather(run.contexts[context]!.read(0, centre), run.querier, run.items)
    },
  },
  current: {
    params: { of: CONTEXT },
    link({ of }, linker) {
      linker.itemContext = of
      return placePattern([0, 0], of, linker)
    },
  },
}

/** Lays offsets (x, y, x, y and so on) round each place of a context. With a heading, their x axis points that way. */
function placePattern(
  pattern: readonly number[],
  around: Context,
  linker: Linker,
  toward?: Heading,
): (run: QueryState) => void {
  const offsets = Float64Array.from(pattern)
  const context = linker.context(around)
  const readHeading = toward && linker.heading(toward, 'ground')
  const [centre, axis, point] = [new Point(), new Point(), new Point()]
  const isSpatial = linker.environment.position.up !== undefined
  axis.x = 1
  axis.y = 0
  return (run) => {
    const centres = run.contexts[context]!
    for (let member = 0; member < centres.count; member++) {
      centres.read(member, centre)
      readHeading?.(run, centre, axis)
      if (axis.x === 0 && axis.y === 0) continue
      point.height = centre.height
      for (let i = 0; i < offsets.length; i += 2) {
        point.x = centre.x + (offsets[i]! * axis.x - offsets[i + 1]! * axis.y)
        point.y = centre.y + (offsets[i]! * axis.y + offsets[i + 1]! * axis.x)
        if (!Number.isFinite(point.x + point.y)) continue
        run.items.add(point)
        if (!isSpatial) continue
        const at = run.centres.push()
        run.centres.data[at] = member
      }
    }
  }
}

function itemLimitFault(items: number): string | undefined {
  return items > MAX_ITEMS ? `this makes ${items} items, and a query may have ${MAX_ITEMS}` : undefined
}

/** Points along one side. The epsilon guards against rounding, as in 0.3 / 0.1. */
function gridWidth({ radius, spacing }: { readonly radius: number; readonly spacing: number }): number {
  return 2 * Math.floor(radius / spacing + 1e-9) + 1
}

function times(length: number, valueAt: (index: number) => number): number[] {
  return Array.from({ length }, (_, index) => valueAt(index))
}

/** Evenly from one end to the other. A single value lies halfway. */
function spread(first: number, last: number, count: number): number[] {
  return times(count, (i) => first + (last - first) * (count === 1 ? 0.5 : i / (count - 1)))
}

function fullTurn(points: number): number[] {
  return times(points, (i) => (2 * Math.PI * i) / points)
}

function arcs(radii: readonly number[], angles: readonly number[]): number[] {
  return radii.flatMap((radius) =>
    angles.flatMap((angle) => [radius * roundOff(cos(angle)), radius * roundOff(sin(angle))]),
  )
}

/** Rounds off the error of `sin`, so that points on the axes lie exactly there. */
function roundOff(value: number): number {
  return Math.round(value * 1e10) / 1e10
}
