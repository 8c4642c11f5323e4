import { addEntity } from 'bitecs'
import * as p from 'picket-ai'
import { createNavGrid, createNavigation, findRandomPoint, moveTo } from 'picket-ai/navigation'
import { createPerception } from 'picket-ai/perception'
import { type Brain, type Case, DT, FEW, noAllocation, type Subject, timeRatio } from '../harness/case.js'
import { CELL, ROOM } from '../harness/rooms.js'
import { emptyPoints } from '../harness/spawn.js'
import { createFloor, type Floor, RADIUS, SPEED } from '../navigation/floor.js'

const FRAMES = 8
/** How many frames a rewind goes back. */
const DEPTH = 3
const DOOR_TICKS = 20
const PLAIN_TICK = 'tick without avoidance'

const guard = p.defineTree(
  'guard',
  p.selector(
    p.when({ aborts: 'both' }, p.isSet({ key: 'target' }), moveTo({ target: p.fromKey('target') })),
    p.sequence(
      findRandomPoint({ radius: ROOM * CELL, into: 'goal' }),
      moveTo({ target: p.fromKey('goal') }),
      p.wait({ seconds: 0.5 }),
    ),
  ),
)

interface Rollback {
  readonly behavior: p.AnyBehaviorSystem
  readonly checkpoints: p.Checkpoints
  play(frame: number): void
}

/** `parts` says what is timed, and what else has to happen for the game to move on by one frame. */
function subject(
  variant: string,
  parts: (game: Rollback, frame: () => number) => Pick<Brain, 'sense' | 'tick'>,
  avoidance = true,
): Subject<Floor> {
  return {
    name: 'picket',
    variant,
    start({ world, walls, position }) {
      const facing = emptyPoints(position.x.length)
      const behavior = p.createBehaviorSystem(world, { blackboard: { target: p.key.entity(), goal: p.key.vec2() } })
      const map = createNavGrid(walls, { clearance: RADIUS })
      const navigation = createNavigation(behavior, { map, position, facing, speed: SPEED, avoidance })
      const perception = createPerception(behavior, {
        position,
        facing,
        lineOfSight: walls.lineOfSight,
        profiles: { guard: { sight: { radius: 160 }, hearing: { range: 120 } } },
        keys: { target: 'target' },
      })
      perception.addTarget(addEntity(world))
      const checkpoints = p.createCheckpoints(behavior, { frames: FRAMES, columns: [position, facing] })
      function play(frame: number): void {
        walls.setBlocked(ROOM, 6, Math.floor(frame / DOOR_TICKS) % 2)
        perception.tick(DT)
        behavior.tick(DT)
        navigation.tick(DT)
      }
      let frame = 0
      const { sense, tick } = parts({ behavior, checkpoints, play }, () => frame)
      return {
        attach(entity) {
          behavior.attach(entity, guard)
          perception.addPerceiver(entity, 'guard')
        },
        sense() {
          frame++
          sense?.()
        },
        tick,
      }
    },
  }
}

const tick = ({ play }: Rollback, frame: () => number): Pick<Brain, 'tick'> => ({ tick: () => play(frame()) })

export const checkpoints: Case<Floor> = {
  name: 'checkpoints',
  summary: 'saving, rewinding and hashing guards who see, hear and walk among doors, beside their tick',
  states: ['Guard'],
  sizes: [FEW],
  settlingTicks: 200,
  subjects: [
    subject('tick', tick),
    subject(PLAIN_TICK, tick, false),
    subject('save', ({ checkpoints, play }, frame) => ({
      sense: () => play(frame()),
      tick: () => checkpoints.save(frame()),
    })),
    subject('rewind', ({ checkpoints, play }, frame) => ({
      sense() {
        for (let ahead = frame(); ahead <= frame() + DEPTH; ahead++) {
          play(ahead)
          checkpoints.save(ahead)
        }
      },
      tick: () => checkpoints.rewind(frame()),
    })),
    subject('hash', ({ checkpoints, play }, frame) => ({
      sense() {
        play(frame())
        checkpoints.save(frame())
      },
      tick: () => void checkpoints.hash(Math.max(1, frame() - DEPTH)),
    })),
    {
      ...subject('takeSnapshot', ({ behavior, play }, frame) => ({
        sense: () => play(frame()),
        tick: () => void p.takeSnapshot(behavior),
      })),
      name: 'picket-snapshot',
    },
  ],
  createGame: createFloor,
  targets(find) {
    const row = (variant: string) =>
      find(variant === 'takeSnapshot' ? 'picket-snapshot' : 'picket', { variant, agents: FEW })
    const inTicks = (variant: string) => ({ what: `${variant}, in ticks`, value: timeRatio(row(variant), row('tick')) })
    return [
      ...Object.entries({ save: 1, rewind: 2, hash: 1 }).flatMap(([variant, bound]) => [
        { ...inTicks(variant), is: 'at most' as const, bound },
        { ...noAllocation(row(variant)), what: `bytes allocated by a ${variant}` },
        { what: `${variant}, in ticks without avoidance`, value: timeRatio(row(variant), row(PLAIN_TICK)) },
      ]),
      inTicks('takeSnapshot'),
    ]
  },
}
