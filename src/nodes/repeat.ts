import { defineNode } from '../compiler/code.js'
import type { Decorator } from '../core/node.js'
import { Status } from '../core/status.js'
import { type LoopParams, looping } from './looping.js'

/** Runs its child again after each Success, and fails at the first Failure. */
export const repeat: Decorator<LoopParams> = defineNode(looping('repeat', Status.Success))
