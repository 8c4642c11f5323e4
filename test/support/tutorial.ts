import { readPage } from './markdown.js'

/** The tutorial's files as they stand at the end of each numbered step, with the step's title. */
export function tutorialSteps(): { title: string; files: Record<string, string> }[] {
  const { blocks, prose } = readPage('docs/tutorial.md')
  const headings = prose.split('\n').flatMap((text, index) => (text.startsWith('## ') ? { text, line: index + 1 } : []))
  return headings.flatMap(({ text }, index) => {
    const title = text.match(/^## \d+\. (.*)/)?.[1]
    const end = headings[index + 1]?.line ?? Infinity
    return title ? { title, files: assemble(blocks.filter(({ line }) => line < end)) } : []
  })
}

function assemble(blocks) {
  const files: Record<string, string> = {}
  for (const { tag, name, code, place } of blocks) {
    if (tag === 'html') files['index.html'] = code
    else if (tag === 'diff') files[name] = patch(files[name], code, place)
    else if (name) files[name] = code
  }
  return files
}

/** A reader has no line numbers, so each hunk must fit at exactly one place. */
function patch(file: string, diff: string, place: string): string {
  for (const hunk of diff.slice(diff.indexOf('\n') + 1).split('@@\n')) {
    const lines = hunk.trimEnd().split('\n')
    const without = (sign: string) =>
      `\n${lines.flatMap((line) => (line.startsWith(sign) ? [] : line.slice(1))).join('\n')}\n`
    const parts = file.split(without('+'))
    if (parts.length !== 2) throw new Error(`${place}: this fits at ${parts.length - 1} places:\n${hunk}`)
    file = parts.join(without('-'))
  }
  return file
}
