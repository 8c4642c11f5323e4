import { action, distance, type Leaf, param, Status } from 'picket-ai'
import { GUARD_STATES, type Guard } from './guard.js'

/** An extra state after the scene's own. Only the page knows it, since only an edited tree reaches it. */
const FLEE = GUARD_STATES.length

/** The guards' own tree does not use it. It is there for the editor's palette. */
export const flee: Leaf<{ speed?: number }, Guard> = action('Flee', {
  params: { speed: param.number({ min: 0, default: 260 }) },
  tick(bb: Guard, { speed }) {
    const { position, player } = bb
    const gap = distance(position, player)
    bb.state = FLEE
    position.x += (gap > 0 ? (position.x - player.x) / gap : 1) * speed * bb.dt
    position.y += (gap > 0 ? (position.y - player.y) / gap : 0) * speed * bb.dt
    return Status.Running
  },
  // If the edit is undone in a pause, no other leaf runs to set the state.
  exit(bb: Guard) {
    if (bb.state === FLEE) bb.state = GUARD_STATES.indexOf('Patrol')
  },
})
