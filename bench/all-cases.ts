import { CASES as SYSTEMS } from './cases.js'
import { churn } from './churn/case.js'
import type { Case } from './harness/case.js'

export const CASES: readonly Case[] = [...SYSTEMS, churn]
