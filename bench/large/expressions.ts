// The settler's leaves as expressions, by the functions that they stand for.
import * as danger from './danger.js'
import * as needs from './needs.js'
import { EAT, FARM, FIGHT, FLEE, HEAL, MINE, REST, SCOUT, TRADE } from './settler.js'
import * as work from './work.js'

const walk = (state: number, to: string, speed: number | string, reach: number, first = ''): string => `
  state = ${state}; ${first}
  let way = ${to} - position
  if (length(way) <= ${reach}) return Success
  position += way * ((${speed}) * dt / length(way))
  return Running`

const toil = (state: number, seconds: number | string, first = ''): string => `
  state = ${state}; ${first}
  progress += dt / (${seconds})
  if (progress < 1) return Running
  progress = 0`

const until = (state: number, work: string, done: string): string =>
  `state = ${state}; ${work}; return ${done} ? Success : Running`

// These three keys are doubles.
const [FIRE, RAIDER, GOAL] = ['fround(fire)', 'fround(raider)', 'fround(goal)']

const LEAVES = { ...danger, ...needs, ...work }

const BY_NAME: Record<keyof typeof LEAVES, string> = {
  isFireNear: `distance(position, ${FIRE}) < 90`,
  isBurning: `distance(position, ${FIRE}) < 30`,
  isHomeSafe: `distance(home, ${FIRE}) > 130`,
  breatheSmoke: `health = max(0, health - 3 / (30 + distance(position, ${FIRE})))`,
  rollOnGround: toil(FLEE, 0.2, 'load *= 0.98'),
  runHome: walk(FLEE, 'home', 260, 6),
  runFromFire: walk(FLEE, FIRE, -240, 0.01, 'stamina -= 0.2 * dt'),
  isRaiderNear: `distance(position, ${RAIDER}) < 130`,
  isRaiderInReach: `distance(position, ${RAIDER}) < 35`,
  canShoot: `arrows > 0 && distance(position, ${RAIDER}) > 60`,
  isBold: 'health + stamina > 0.9 + load * 0.3',
  takeBlows: `health = max(0, health - 8 / (20 + distance(position, ${RAIDER})))`,
  strike: toil(FIGHT, 0.15, 'tool -= 0.5 * dt'),
  aim: toil(FIGHT, `0.1 + distance(position, ${RAIDER}) / 600`),
  shoot: `arrows -= 1; coins += 10 / (20 + distance(position, ${RAIDER}))`,
  charge: walk(FIGHT, RAIDER, 230, 30),
  backAway: walk(FIGHT, RAIDER, -120, 0.01),
  isHurt: 'health < 0.4',
  canBuySalve: 'coins > 0.8 + health',
  applySalve: until(HEAL, 'coins -= 1.2 * dt; health += 2 * dt', 'health >= 1'),
  limpHome: walk(HEAL, 'home', '90 + 100 * health', 12),
  bandage: until(HEAL, 'health += (0.6 + 0.5 * stamina) * dt', 'health >= 0.9'),

  isHungry: 'hunger > 0.8',
  isLarderNear: 'distance(position, home) < 55',
  walkToLarder: walk(EAT, 'home', 150, 8),
  cook: toil(EAT, '0.15 + 0.2 * hunger'),
  dine: until(EAT, 'hunger -= 3 * dt; health = min(1, health + 0.2 * dt)', 'hunger <= 0.05'),
  spotBerries: 'goal = position + vec2(site.y - home.y, home.x - site.x) * 0.4',
  walkToBerries: walk(EAT, GOAL, 130, 5),
  nibble: until(EAT, 'hunger -= (1 + hunger) * dt', 'hunger <= 0.3'),
  isTired: 'stamina < 0.15 + 0.1 * hunger',
  trudgeToBed: walk(REST, 'home', '140 - 40 * load', 10),
  recover: `state = ${REST}; stamina = min(1, stamina + 0.3 - 0.1 * hunger)`,
  isLoaded: 'load > 0.6 + 0.3 * stamina',
  findMarket: 'goal = round(home / 100) * 100',
  haulToMarket: walk(TRADE, GOAL, 170, 10, 'stamina -= 0.1 * load * dt'),
  sell: until(TRADE, 'let sold = min(load, 4 * dt); load -= sold; coins += sold', 'load <= 0.01'),
  needsArrows: 'arrows < 2 && coins > 0.3',
  buyArrows: 'coins -= 0.1 * (3 - arrows); arrows = 3',
  takeNextJob: 'job = (job + 1 + (coins > 1 ? 1 : 0)) % 3',

  tire: 'stamina -= 0.03 + 0.03 * load; hunger += 0.05',
  isMiner: 'job == 0',
  isToolWorn: 'tool < 0.2 + 0.1 * load',
  sharpen: until(MINE, 'tool += (2 + stamina) * dt', 'tool >= 0.95'),
  walkToSeam: walk(MINE, 'site', 180, 6),
  dig: toil(MINE, 0.4, 'load += (0.5 + tool) * dt; tool -= 0.6 * dt'),
  isFarmer: 'job == 1',
  isAtField: 'distance(position, site) < 25',
  walkToField: walk(FARM, 'site', 160, 20),
  plough: toil(FARM, 0.25, 'position.x += 20 * dt'),
  reap: toil(FARM, 0.25, 'position.x -= 20 * dt; load += 1.6 * dt'),
  pickLookout: 'goal = home + vec2(site.y - position.y, position.x - site.x) * 0.6',
  walkToLookout: walk(SCOUT, GOAL, 190, 6),
  report: `load += 0.2 + 20 / (60 + distance(position, ${RAIDER}))`,
}

export const CODE: ReadonlyMap<unknown, string> = new Map(
  Object.entries(LEAVES).map(([name, leaf]) => [leaf, BY_NAME[name as keyof typeof LEAVES]]),
)
