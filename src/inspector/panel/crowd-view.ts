import type { Tree } from '../../core/node.js'
import { changeDetector, make, section, setText, shareBar, show } from '../dom.js'
import { formatCount } from '../model/format.js'
import type { NodeCount } from '../model/recorder.js'
import type { InspectorSession } from '../model/session.js'
import { unreachedLines } from '../model/unreached.js'

/** Counting visits every agent, and faster updates would be unreadable anyway. */
const REFRESH_MS = 250
const MAX_LISTED = 50

interface CrowdCounts {
  readonly nodes: readonly NodeCount[]
  readonly agents: number
}

/** The Crowd tab: the heat map's switch, the nodes that no agent has reached, and each system's time. */
export class CrowdView {
  readonly element: HTMLElement
  /** For the heat map. Undefined while counting is off. */
  counts: CrowdCounts | undefined
  private readonly counting = make('input', { type: 'checkbox' })
  private readonly summary = make('p', { class: 'quiet' })
  private readonly unreached = make('ul')
  private readonly unreachedSection = section('Never reached', this.unreached)
  private readonly times = make('div', { class: 'times' })
  private readonly haveLinesChanged = changeDetector()
  private readonly session: InspectorSession
  private refreshed: { at: number; tree?: Tree<never>; isOn?: boolean } = { at: -Infinity }

  constructor(session: InspectorSession) {
    this.session = session
    this.counting.addEventListener('change', () => session.setProfiling(this.counting.checked))
    this.element = make(
      'div',
      {},
      section('Heat map', make('label', { class: 'switch' }, this.counting, 'Count the crowd'), this.summary),
      section('Time per system', this.times),
      this.unreachedSection,
    )
  }

  update(): void {
    const { tree, isProfiling: isOn, recorder } = this.session
    const { refreshed } = this
    if (tree === refreshed.tree && isOn === refreshed.isOn && performance.now() - refreshed.at < REFRESH_MS) return
    this.refreshed = { at: performance.now(), tree, isOn }
    const nodes = tree && isOn ? recorder.countsOf(tree) : undefined
    this.counts = nodes && { nodes, agents: recorder.runtime.groupFor(tree!).rows.count }
    this.counting.checked = isOn
    setText(this.summary, this.summaryOf(tree))
    this.showUnreached(tree, nodes)
    this.showTimes()
  }

  private summaryOf(tree: Tree<never> | undefined): string {
    if (!this.counts) return 'Shows how many agents are in each node. Every agent runs slower meanwhile.'
    const { agents, nodes } = this.counts
    const size = `${formatCount(agents)} ${agents === 1 ? 'agent runs' : 'agents run'} ${tree!.name}.`
    return nodes[0]!.isReached ? size : `${size} Each is counted from its next turn.`
  }

  private showUnreached(tree: Tree<never> | undefined, nodes: readonly NodeCount[] | undefined): void {
    show(this.unreachedSection, nodes?.[0]?.isReached === true)
    if (!nodes) return
    const labels = unreachedLines(this.session.recorder.captureTree(tree!).info.nodes, nodes)
    const lines = labels.slice(0, MAX_LISTED)
    if (labels.length > lines.length) lines.push(`and ${labels.length - lines.length} more`)
    if (labels.length === 0) lines.push('Every node has been reached.')
    if (this.haveLinesChanged(lines)) this.unreached.replaceChildren(...lines.map((line) => make('li', {}, line)))
  }

  private showTimes(): void {
    const { means } = this.session.times
    const total = means.reduce((sum, { milliseconds }) => sum + milliseconds, 0)
    const cells = means.flatMap(({ name, milliseconds }) => {
      const bar = shareBar(total > 0 ? milliseconds / total : 0)
      return [make('span', {}, name), bar, make('span', {}, `${milliseconds.toFixed(2)} ms`)]
    })
    const hint = make('p', { class: 'quiet' }, 'Systems show here once the game runs them through measure().')
    this.times.replaceChildren(...(cells.length > 0 ? cells : [hint]))
  }
}
