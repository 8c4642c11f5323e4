import type { Scene } from '../scaffold/scene.js'
import { arena } from './arena/simulation.js'
import { crowd } from './crowd/simulation.js'
import { fortress } from './fortress/simulation.js'
import { kickers } from './kickers/simulation.js'
import { lab } from './lab/simulation.js'
import { scripted } from './scripted/simulation.js'
import { squads } from './squads/simulation.js'
import { town } from './town/simulation.js'

/** The first is the default. */
export const SCENES: readonly Scene[] = [crowd, lab, kickers, scripted, fortress, arena, town, squads]
