import type { Gesture, Tool, ToolUse } from '../../scaffold/view-tools.js'
import { isDoor } from './ground.js'
import { nearestUnit, selectedUnits } from './selection.js'
import type { SquadsSimulation } from './simulation.js'

type SquadsTool = Tool<SquadsSimulation>

/** What a tap with the first tool does. A second tap on the one selected unit takes its whole squad. */
export function tapAction(game: SquadsSimulation, { to, isSecondary, reach }: Gesture): string {
  if (isSecondary) return 'order'
  const { unit, gap } = nearestUnit(game, to)
  if (isDoor(game.terrain.under(to)) && gap > 0) return 'door'
  if (gap > reach) return 'order'
  return game.isSelected[unit] && selectedUnits(game).length === 1 ? 'select-squad' : 'select-unit'
}

/** A drag with the right button is an order with a direction, whatever the tool. */
function orderFacing({ from, to }: Gesture): ToolUse[] {
  return [
    { point: from, actions: ['anchor'] },
    { point: to, actions: ['order-facing'], takesOver: true },
  ]
}

const withShift = (action: string, { hasShift }: Gesture): string[] => (hasShift ? ['add', action] : [action])

const command: SquadsTool = {
  name: 'command',
  label: 'Order',
  code: 'KeyQ',
  icon: { shape: 'M-0.7 -1.1L0.9 0.3L0.2 0.38L0.52 1.05L0.2 1.2L-0.14 0.52L-0.7 1Z', color: 0xe8edf5 },
  hint: {
    mouse: 'Drag to select · click to order · right-drag sets the facing · arrows pan',
    touch: 'Drag to select · tap to order · two fingers pan and zoom',
  },
  onTap(game, gesture) {
    const action = tapAction(game, gesture)
    const actions = action.startsWith('select') ? withShift(action, gesture) : [action]
    return [{ point: gesture.to, actions, takesOver: action !== 'door' }]
  },
  onDragEnd(gesture) {
    if (gesture.isSecondary) return orderFacing(gesture)
    return [
      { point: gesture.from, actions: ['anchor'] },
      { point: gesture.to, actions: withShift('select', gesture), takesOver: true },
    ]
  },
}

/** Its name is the action that it paints with. */
function brush(name: string, label: string, code: string, does: string, icon: SquadsTool['icon']): SquadsTool {
  return {
    ...{ name, label, code, icon },
    hint: { mouse: `Drag to ${does} · right click orders`, touch: `Drag to ${does}` },
    onTap: (game, gesture) =>
      gesture.isSecondary ? command.onTap(game, gesture) : [{ point: gesture.to, actions: ['anchor', name] }],
    onDrag({ from, to, isSecondary }, isFirst) {
      if (isSecondary) return []
      return [...(isFirst ? [{ point: from, actions: ['anchor'] }] : []), { point: to, actions: [name] }]
    },
    onDragEnd: (gesture) => (gesture.isSecondary ? orderFacing(gesture) : []),
  }
}

export const TOOLS: readonly SquadsTool[] = [
  command,
  brush('paint-wall', 'Wall', 'KeyW', 'build walls', {
    shape:
      'M-1 -0.9h1.2v0.5h-1.2zM0.35 -0.9h0.65v0.5h-0.65zM-1 -0.25h0.6v0.5h-0.6zM-0.25 -0.25h1.25v0.5h-1.25zM-1 0.4h1.2v0.5h-1.2zM0.35 0.4h0.65v0.5h-0.65z',
    color: 0xaab4c4,
  }),
  brush('paint-mud', 'Mud', 'KeyM', 'spread mud, which is slow to cross', {
    shape: 'M-1.1 0.2Q-1.2 -0.5 -0.4 -0.5Q0 -1 0.6 -0.6Q1.3 -0.4 1.05 0.2Q1.1 0.9 0.2 0.7Q-0.9 1 -1.1 0.2Z',
    color: 0x9a6c42,
  }),
  brush('paint-road', 'Road', 'KeyR', 'lay fast roads, or bridges over water', {
    shape: 'M-0.5 -1H-0.08L-0.12 1H-1.1ZM0.5 -1H0.08L0.12 1H1.1Z',
    color: 0xcdbd98,
  }),
  brush('paint-door', 'Door', 'KeyD', 'build a door, and open it with Order', {
    shape: 'M-0.8 1V-0.2Q-0.8 -0.95 -0.06 -1V1ZM0.8 1V-0.2Q0.8 -0.95 0.06 -1V1Z',
    color: 0xe09a45,
  }),
  brush('erase', 'Erase', 'KeyE', 'clear the ground', {
    shape: 'M0.3 -1L1.1 -0.2L0.3 0.6L-0.5 -0.2ZM-0.62 -0.08L0.18 0.72L-0.1 1H-0.55L-1.12 0.42Z',
    color: 0xf29bb0,
  }),
]
