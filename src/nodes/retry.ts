import { defineNode } from '../compiler/code.js'
import type { Decorator } from '../core/node.js'
import { Status } from '../core/status.js'
import { type LoopParams, looping } from './looping.js'

/** Runs its child again after each Failure, and succeeds at the first Success. */
export const retry: Decorator<LoopParams> = defineNode(looping('retry', Status.Failure))
