import type { Case } from './harness/case.js'
import { lab } from './lab/case.js'

export const CASES: readonly Case[] = [lab]
