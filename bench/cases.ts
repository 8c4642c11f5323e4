import { checkpoints } from './checkpoints/case.js'
import { churn } from './churn/case.js'
import { crossings, crowds } from './crowds/case.js'
import { director } from './director/case.js'
import { eqs } from './eqs/case.js'
import { fortress } from './fortress/case.js'
import type { Case } from './harness/case.js'
import { inspector } from './inspector/case.js'
import { lab } from './lab/case.js'
import { large } from './large/case.js'
import { navigation } from './navigation/case.js'
import { chase } from './navigation/chase.js'
import { paths } from './paths/case.js'
import { door } from './paths/door.js'
import { setOff } from './paths/set-off.js'
import { perception } from './perception/case.js'
import { heap } from './perception/heap.js'
import { sleeping } from './sleeping/case.js'
import { space } from './space/case.js'
import { states } from './state-tree/case.js'
import { storeys } from './storeys/case.js'
import { meshQueries } from './storeys/queries.js'
import { town } from './town/case.js'
import { variants } from './variants/case.js'

/** Trees alone, beside their peers. */
export const TICK_CASES: readonly Case[] = [lab, large, sleeping]

export const CASES: readonly Case[] = [
  ...TICK_CASES,
  churn,
  variants,
  states,
  inspector,
  space,
  perception,
  heap,
  navigation,
  chase,
  crowds,
  crossings,
  storeys,
  meshQueries,
  paths,
  setOff,
  door,
  eqs,
  director,
  checkpoints,
  fortress,
  town,
]
