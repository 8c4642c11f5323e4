import type { Case } from './harness/case.js'
import { lab } from './lab/case.js'
import { large } from './large/case.js'
import { sleeping } from './sleeping/case.js'

export const CASES: readonly Case[] = [lab, large, sleeping]
