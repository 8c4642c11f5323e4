import type { NumberArray } from '../../core/keys.js'
import type { ColumnRef } from '../../state/key.js'
import type { World } from '../world.js'
import { type AnyOpcode, type Instruction, numberFrom } from './instructions.js'
import * as Opcode from './opcodes.js'
import { agentFilter } from './source.js'

/** V8 boxes what it reads at a place in the code that has seen more than four types of array, so each family has its own. */
const Family = { Float32: 0, Float64: 1, Byte: 2, Integer: 3, Plain: 4, PlainBoolean: 5 } as const

/** An instruction for the interpreter. Its operands are indices into a register file. */
export class LinkedInstruction {
  readonly opcode: AnyOpcode
  readonly isSingle: boolean
  readonly into: number
  readonly a: number
  readonly b: number
  readonly c: number
  readonly column: ColumnRef | undefined
  readonly family: number
  readonly asAgent: ((entity: number) => number) | undefined

  /** An instruction that needs no world can be linked without one. */
  constructor({ opcode, into, args, column, slot }: Instruction, world?: World) {
    this.opcode = opcode
    this.isSingle = into?.type === 'f32'
    this.into = into?.index ?? 0
    this.a = slot?.index ?? args[0]?.index ?? 0
    this.b = args[1]?.index ?? 0
    this.c = args[2]?.index ?? 0
    this.column = column && world!.resolve(column.link)
    this.family = args[0]?.type === 'bool' ? Family.PlainBoolean : familyOf(column?.storage)
    this.asAgent = opcode === Opcode.AsAgent ? agentFilter(world!) : undefined
  }
}

function familyOf(storage = ''): number {
  if (storage === 'Float32Array') return Family.Float32
  if (storage === 'Float64Array') return Family.Float64
  return storage === 'Array' ? Family.Plain : storage.includes('8') ? Family.Byte : Family.Integer
}

/** Runs instructions for the agent under the cursor. Numbers pass only through `registers`, so none is boxed. */
export function execute(code: readonly LinkedInstruction[], registers: Float64Array, world: World): void {
  for (let i = 0; i < code.length; i++) {
    const instruction = code[i]!
    if (instruction.opcode > Opcode.Copy) {
      access(instruction, registers, world)
      continue
    }
    const a = registers[instruction.a]!
    const b = registers[instruction.b]!
    let result = a
    // Only literal cases become a jump table.
    switch (instruction.opcode) {
      case 0 satisfies typeof Opcode.Add:
        result = a + b
        break
      case 1 satisfies typeof Opcode.Subtract:
        result = a - b
        break
      case 2 satisfies typeof Opcode.Multiply:
        result = a * b
        break
      case 3 satisfies typeof Opcode.Divide:
        result = a / b
        break
      case 4 satisfies typeof Opcode.Remainder:
        result = a % b
        break
      case 5 satisfies typeof Opcode.Min:
        result = Math.min(a, b)
        break
      case 6 satisfies typeof Opcode.Max:
        result = Math.max(a, b)
        break
      case 7 satisfies typeof Opcode.Negate:
        result = -a
        break
      case 8 satisfies typeof Opcode.Abs:
        result = Math.abs(a)
        break
      case 9 satisfies typeof Opcode.Sqrt:
        result = Math.sqrt(a)
        break
      case 10 satisfies typeof Opcode.Floor:
        result = Math.floor(a)
        break
      case 11 satisfies typeof Opcode.Ceil:
        result = Math.ceil(a)
        break
      case 12 satisfies typeof Opcode.Truncate:
        result = Math.trunc(a)
        break
      case 13 satisfies typeof Opcode.Less:
        result = a < b ? 1 : 0
        break
      case 14 satisfies typeof Opcode.AtMost:
        result = a <= b ? 1 : 0
        break
      case 15 satisfies typeof Opcode.Equal:
        result = a === b ? 1 : 0
        break
      case 16 satisfies typeof Opcode.And:
        result = a * b
        break
      case 17 satisfies typeof Opcode.Or:
        result = a + b > 0 ? 1 : 0
        break
      case 18 satisfies typeof Opcode.Not:
        result = 1 - a
        break
      case 19 satisfies typeof Opcode.Select:
        result = a === 0 ? registers[instruction.c]! : b
    }
    registers[instruction.into] = instruction.isSingle ? Math.fround(result) : result
  }
}

function access(instruction: LinkedInstruction, registers: Float64Array, world: World): void {
  const { into, column } = instruction
  const a = registers[instruction.a]!
  switch (instruction.opcode) {
    case 21 satisfies typeof Opcode.Dt:
      registers[into] = world.cursor.dt
      return
    case 22 satisfies typeof Opcode.Time:
      registers[into] = world.clock.time
      return
    case 23 satisfies typeof Opcode.Entity:
      registers[into] = world.cursor.entity
      return
    case 24 satisfies typeof Opcode.Random:
      registers[into] = Math.floor(world.blackboard.view.random() * 2 ** 24) / 2 ** 24
      return
    case 25 satisfies typeof Opcode.Temp:
      registers[into] = world.banks.temps[instruction.a]!
      return
    case 26 satisfies typeof Opcode.Load:
      load(instruction, registers, column!.at.entity)
      return
    case 27 satisfies typeof Opcode.LoadOf:
      if (a >= 0 && a < column!.array.length) load(instruction, registers, a | 0)
      else registers[into] = Number.NaN
      return
    case 28 satisfies typeof Opcode.Store:
      if (!Number.isNaN(a)) store(instruction, registers)
      return
    case 29 satisfies typeof Opcode.ToEntity:
      registers[into] = world.blackboard.handles.entityOf(a) ?? -1
      return
    case 30 satisfies typeof Opcode.ToHandle:
      registers[into] = a < 0 ? 0 : world.blackboard.handles.handleOf(a | 0)
      return
    case 31 satisfies typeof Opcode.AsAgent:
      registers[into] = instruction.asAgent!(a | 0)
  }
}

function load({ into, column, family }: LinkedInstruction, registers: Float64Array, entity: number): void {
  const array = column!.array as NumberArray
  if (family === Family.Float32) registers[into] = array[entity]!
  else if (family === Family.Float64) registers[into] = array[entity]!
  else if (family === Family.Byte) registers[into] = array[entity]!
  else if (family === Family.Integer) registers[into] = array[entity]!
  else registers[into] = numberFrom(array[entity])
}

function store({ a, column, family }: LinkedInstruction, registers: Float64Array): void {
  const { array, at } = column!
  if (family === Family.Float32) array[at.entity] = registers[a]
  else if (family === Family.Float64) array[at.entity] = registers[a]
  else if (family === Family.Byte) array[at.entity] = registers[a]
  else if (family === Family.Integer) array[at.entity] = registers[a]
  else array[at.entity] = family === Family.Plain ? registers[a] : registers[a] !== 0
}
