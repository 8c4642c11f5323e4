import { capitalise, formatCount } from '../../scaffold/view-format.js'
import { crowd } from '../../scenes/crowd/simulation.js'
import { chosenOf, type StressResult } from './result.js'
import { formatMs, nameOf, systemsOf } from './wording.js'

const WHITE = '#e8edf5'
const ENGINE_COLORS = { 'hand-written': WHITE, interpreted: '#f2b45c', compiled: '#62b8ff', simd: '#5fd69b' }
const SYSTEM_COLORS = ['#62b8ff', '#f2b45c', '#5fd69b', '#d5b3ff', '#f08fc0', '#d9dc6a', '#6fdde0', '#b39a85']

/** A line of the plot, and its row in the table that serves as the key. */
export interface Line {
  readonly name: string
  readonly color: string
  readonly isDashed?: boolean
  /** Counts, and their ms. */
  readonly points: ReadonlyMap<number, number>
  readonly cells: readonly string[]
}

export interface Sheet {
  readonly headings: readonly string[]
  readonly lines: readonly Line[]
  readonly footnote?: string
}

/** The crowd's ticks by engine, or another scene's by system. */
export function tickedSheet(result: StressResult): Sheet {
  return result.scene === crowd.name ? byEngine(result) : bySystem(result)
}

function byEngine({ ticked, variant }: StressResult): Sheet {
  const lines = ticked.map((line): Line => {
    const { guards, tickMs } = line.steps.at(-1)!
    const isOtherVariant = line.engine !== 'hand-written' && line.variant !== variant
    return {
      name: `${nameOf(line)}${isOtherVariant ? '*' : ''}`,
      color: ENGINE_COLORS[line.engine],
      isDashed: line.threads > 1,
      points: new Map(line.steps.map((step) => [step.guards, step.tickMs])),
      cells: [((tickMs * 1e6) / guards).toFixed(1), formatCount(line.guards), line.basis],
    }
  })
  const footnote = lines.some(({ name }) => name.endsWith('*')) ? '* On the Expressions variant' : undefined
  return { headings: ['Engine', 'ns each', 'In a frame', ''], lines, footnote }
}

function bySystem(result: StressResult): Sheet {
  const steps = chosenOf(result)?.steps ?? []
  const { guards, tickMs, costs } = systemsOf(result)
  const cells = (ms: number): string[] => [formatMs(ms), `${Math.round((100 * ms) / (tickMs || 1))}%`]
  const whole = new Map(steps.map((step) => [step.guards, step.tickMs]))
  const systems = costs.map(
    ([name, ms], index): Line => ({
      name: capitalise(name),
      color: SYSTEM_COLORS[index % SYSTEM_COLORS.length]!,
      isDashed: index >= SYSTEM_COLORS.length,
      points: new Map(steps.map((step) => [step.guards, step.systems[name]!])),
      cells: cells(ms),
    }),
  )
  const lines = [{ name: 'Whole tick', color: WHITE, points: whole, cells: cells(tickMs) }, ...systems]
  return { headings: ['System', `With ${formatCount(guards)}`, 'Share'], lines: steps.length > 0 ? lines : [] }
}

export function drawnSheet({ steps, drawn }: StressResult): Sheet {
  const shown = steps.find(({ guards }) => guards === drawn?.guards) ?? steps[0]
  if (!shown) return { headings: [], lines: [] }
  const line = (name: string, color: string, cost: 'tickMs' | 'renderMs' | 'frameMs'): Line => ({
    name,
    color,
    isDashed: cost === 'renderMs',
    points: new Map(steps.map((step) => [step.guards, step[cost]])),
    cells: [formatMs(shown[cost])],
  })
  return {
    headings: ['Part', `With ${formatCount(shown.guards)}`],
    lines: [
      line('Whole frame', WHITE, 'frameMs'),
      line('Tick', '#62b8ff', 'tickMs'),
      line('Render', '#d5b3ff', 'renderMs'),
    ],
  }
}
