import {
  act,
  check,
  cooldown,
  effect,
  type Plan,
  reactiveSelector,
  reactiveSequence,
  selector,
  sequence,
  service,
  timeLimit,
  wait,
  when,
} from '../trees/plan.js'
import * as danger from './danger.js'
import * as needs from './needs.js'
import type { Settler } from './settler.js'
import * as work from './work.js'

const flee = service(
  0.2,
  effect(danger.breatheSmoke),
  selector(
    when('lowerPriority', check(danger.isBurning), act(danger.rollOnGround)),
    when('self', check(danger.isHomeSafe), act(danger.runHome)),
    act(danger.runFromFire),
  ),
)

const fight = service(
  0.25,
  effect(danger.takeBlows),
  timeLimit(
    0.9,
    reactiveSelector(
      reactiveSequence(check(danger.isRaiderInReach), act(danger.strike)),
      sequence(check(danger.canShoot), act(danger.aim), effect(danger.shoot), wait(0.15)),
      reactiveSequence(check(danger.isBold), act(danger.charge)),
      act(danger.backAway),
    ),
  ),
)

const heal = selector(
  sequence(check(danger.canBuySalve), act(danger.applySalve)),
  sequence(act(danger.limpHome), act(danger.bandage)),
)

const eat = selector(
  sequence(check(needs.isLarderNear), act(needs.walkToLarder), act(needs.cook), act(needs.dine)),
  sequence(effect(needs.spotBerries), timeLimit(0.5, act(needs.walkToBerries)), act(needs.nibble)),
)

const rest = sequence(act(needs.trudgeToBed), service(0.15, effect(needs.recover), wait(0.4)))

const trade = sequence(
  effect(needs.findMarket),
  act(needs.haulToMarket),
  act(needs.sell),
  effect(needs.takeNextJob),
  selector(sequence(check(needs.needsArrows), effect(needs.buyArrows)), wait(0.1)),
)

const mine = selector(
  when('lowerPriority', check(work.isToolWorn), act(work.sharpen)),
  sequence(act(work.walkToSeam), act(work.dig)),
)

const farm = selector(
  sequence(check(work.isAtField), act(work.plough), wait(0.1), act(work.reap)),
  act(work.walkToField),
)

const scout = sequence(
  effect(work.pickLookout),
  timeLimit(0.8, act(work.walkToLookout)),
  wait(0.15),
  effect(work.report),
)

/** Conditions on one key are event-driven, and the others are polled. */
export const settlerPlan: Plan<Settler> = selector(
  when('both', check(danger.isFireNear), flee),
  cooldown(0.6, when('both', check(danger.isRaiderNear), fight)),
  when('lowerPriority', check(danger.isHurt, ['health']), heal),
  when('lowerPriority', check(needs.isHungry, ['hunger']), eat),
  when('none', check(needs.isTired), rest),
  when('none', check(needs.isLoaded), trade),
  service(
    0.2,
    effect(work.tire),
    selector(
      when('self', check(work.isMiner, ['job']), mine),
      when('self', check(work.isFarmer, ['job']), farm),
      scout,
    ),
  ),
)
