import { type Executable, type Machine, type Program, refuseResult } from './machine.js'
import type { Block, Slot } from './ops.js'
import * as Do from './step-kinds.js'
import { type Step, StepLinker } from './steps.js'

/** In place of a status: the agent was stopped, so nothing more of it may run. */
const HALT = -1

/** The back end for pages that forbid `new Function`: the same operations, as a graph of steps that one loop runs. */
export function interpret(program: Program, machine: Machine): Executable {
  const { cursor, clock, banks, startTurn } = machine
  const runner = new Runner(machine)
  const tick = runner.linker.link(program.tick)
  const abort = runner.linker.link(program.abort)
  return {
    tick(first, end, dt) {
      clock.catchUp()
      for (let row = first; row < end; row++) {
        const entity = banks.entities[row]!
        if (entity >= 0) {
          if (program.skipsSleepers && banks.alarms[row]! > clock.time) continue
          cursor.entity = entity
          cursor.dt = dt
        } else if (!startTurn(row)) continue
        cursor.row = row
        cursor.halted = false
        runner.run(tick, 0)
      }
    },
    abort: () => void runner.run(abort, 0),
  }
}

/** Runs some code for the agent under the cursor. */
export function interpretBlock(body: Block, machine: Machine): () => void {
  const runner = new Runner(machine)
  const first = runner.linker.link(body)
  return () => void runner.run(first, 0)
}

class Runner {
  readonly linker: StepLinker
  private readonly cursor: Machine['cursor']
  private readonly banks: Machine['banks']
  private readonly fault: Machine['fault']

  constructor(machine: Machine) {
    this.cursor = machine.cursor
    this.banks = machine.banks
    this.fault = machine.fault
    this.linker = new StepLinker(machine, (step, status) => this.run(step, status))
  }

  run(step: Step, status: number): number {
    const { cursor, banks } = this
    const firstByte = cursor.row * banks.widths.bytes
    for (;;) {
      let passes = true
      // Only literal cases become a jump table.
      switch (step.kind) {
        case 0 satisfies typeof Do.Return:
          return status
        case 1 satisfies typeof Do.Jump:
          break
        case 2 satisfies typeof Do.IfStatusIs:
          passes = status === step.number
          break
        case 3 satisfies typeof Do.IfByteIs:
          passes = banks.bytes[firstByte + step.index] === step.number
          break
        case 4 satisfies typeof Do.IfByteIsAtMost:
          passes = banks.bytes[firstByte + step.index]! <= step.number
          break
        case 5 satisfies typeof Do.If:
          passes = Boolean(step.read(status))
          break
        case 6 satisfies typeof Do.SetStatus:
          status = step.read(status) | 0
          break
        case 7 satisfies typeof Do.SetByte:
          banks.bytes[firstByte + step.index] = step.number
          break
        case 8 satisfies typeof Do.SetByteToStatusPlus:
          banks.bytes[firstByte + step.index] = status + step.number
          break
        case 9 satisfies typeof Do.Store:
          this.store(step.slot!, step.read(status))
          break
        case 10 satisfies typeof Do.Run:
          step.read(status)
          break
        case 11 satisfies typeof Do.CallCondition:
        case 12 satisfies typeof Do.CallAction:
        case 13 satisfies typeof Do.Call:
          status = this.call(step, status)
          break
        case 14 satisfies typeof Do.Routine:
          status = this.run(step.other, status)
      }
      if (status === HALT) return HALT
      step = passes ? step.next : step.other
    }
  }

  private call(step: Step, status: number): number {
    const { leaf, kind } = step
    try {
      const returned = leaf ? leaf(step.view, step.params) : (step.read(status) as unknown)
      if (kind === Do.CallAction)
        status = returned === 2 || returned === 1 || returned === 0 ? returned : refuseResult('status', returned)
      else if (kind === Do.CallCondition) {
        status =
          returned === false || returned === 0
            ? 0
            : returned === true || returned === 1
              ? 1
              : refuseResult('truth', returned)
      } else if (step.slot)
        this.store(step.slot, Number.isFinite(returned) ? (returned as number) : refuseResult('number', returned))
      return this.cursor.halted ? HALT : status
    } catch (thrown) {
      this.fault(step.number, thrown)
      return HALT
    }
  }

  private store({ bank, index }: Slot, stored: number): void {
    const { banks } = this
    const { row } = this.cursor
    if (bank === 'bytes') banks.bytes[row * banks.widths.bytes + index] = stored
    else if (bank === 'floats') banks.floats[row * banks.widths.floats + index] = stored
    else if (bank === 'alarms') banks.alarms[row] = stored
    else banks.temps[index] = stored
  }
}
