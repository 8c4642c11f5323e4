import type { SourceWriter, Typed } from '../ops.js'
import type { Read } from '../readers.js'
import type { World } from '../world.js'
import { execute, LinkedInstruction } from './execute.js'
import type { Instruction, RegisterFile } from './instructions.js'
import { sourceOf } from './source.js'

/** Instructions that run in order, with no branch between them. It is an operation's whole expression. */
export class Compute implements Typed {
  readonly is = 'typed'
  readonly instructions: readonly Instruction[]
  private readonly file: RegisterFile

  constructor(instructions: readonly Instruction[], file: RegisterFile) {
    this.instructions = instructions
    this.file = file
  }

  map(change: (instruction: Instruction) => Instruction): Compute {
    return new Compute(this.instructions.map(change), this.file)
  }

  write(writer: SourceWriter): string {
    return this.instructions.map((instruction) => sourceOf(instruction, writer)).join('\n')
  }

  link(world: World): Read {
    const registers = world.resolve(this.file)
    const code = this.instructions.map((instruction) => new LinkedInstruction(instruction, world))
    return () => {
      execute(code, registers, world)
      return 0
    }
  }
}
