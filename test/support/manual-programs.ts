import { execFile } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { picket } from './command.js'
import { linkedProject } from './linked-project.js'
import { outputOf } from './markdown.js'

/** The rest need a browser, or something that a game supplies. */
export const isRunnable = ({ tag, code }): boolean =>
  tag.startsWith('ts') && (outputOf(code) !== '' || (tag === 'ts' && !/^declare /m.test(code)))

/** Writes a manual's blocks of code into a project that uses the built package, and compiles them. */
export function compileBlocks(blocks: { file: string; code: string }[]) {
  const { folder, compile, remove } = linkedProject()
  for (const { file, code } of blocks) {
    mkdirSync(join(folder, dirname(file)), { recursive: true })
    writeFileSync(join(folder, file), code, { flag: 'wx' })
  }
  const { stdout, stderr, status } = compile({
    types: ['node', 'vite/client'],
    verbatimModuleSyntax: true,
    skipLibCheck: true,
  })
  return {
    compilation: { output: stdout + stderr, status },
    /** What a program prints, followed by any error. */
    run: (file: string) =>
      new Promise<string>((done) =>
        execFile(
          process.execPath,
          [file.replace(/ts$/, 'js')],
          { cwd: folder, env: { NO_COLOR: '1' }, timeout: 50_000 },
          (error, stdout, stderr) => done(stdout + (error?.message ?? stderr)),
        ),
      ),
    checkTree: (file: string) => picket('check', join(folder, file)),
    remove,
  }
}
