import { canUseGate, type Game } from '../game/game'
import { PRESENTS } from '../game/level'
import { bodies, MAX_HEARTS, MAX_SNOWBALLS } from '../game/world'

export const element = (id: string): HTMLElement => document.getElementById(id)!

const GOAL = 'The snowmen have your three presents. Fetch them, and get back to your sled.'

function write(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text
}

const tally = (count: number, of: number, full: string, empty: string) => full.repeat(count) + empty.repeat(of - count)

function cardOf({ world: { state } }: Game): [heading: string, text: string, button: string] {
  if (state.phase === 'won')
    return ['Home free!', `All three presents, in ${Math.round(state.seconds)} seconds.`, 'Play again']
  if (state.phase === 'lost')
    return ['Caught!', 'A snowball sends a small guard to cover. A large one takes two.', 'Try again']
  return state.seconds > 0 ? ['Paused', GOAL, 'Go on'] : ['Snow Keep', GOAL, 'Play']
}

export function updateHud(game: Game, isPaused: boolean, isInspecting: boolean): void {
  const { state } = game.world
  const left = bodies(game.world, 'present').length
  write('presents', `Presents ${PRESENTS.length - left}/${PRESENTS.length}`)
  write('hearts', tally(state.hearts, MAX_HEARTS, '♥', '♡'))
  write('snowballs', tally(Math.floor(state.snowballs), MAX_SNOWBALLS, '●', '○'))
  write('pause', isPaused ? 'Play' : 'Pause')

  const gate = canUseGate(game) && `E ${state.isGateShut ? 'opens' : 'shuts'} the gate`
  write('hint', isPaused ? '' : gate || (left === 0 ? 'Back to the sled!' : ''))

  const [heading, text, button] = cardOf(game)
  write('heading', heading)
  write('text', text)
  write('play', button)
  element('card').hidden = !isPaused || (isInspecting && state.phase === 'playing')
}
