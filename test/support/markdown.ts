import { readFileSync } from 'node:fs'

/** The fenced blocks, links and heading anchors of a Markdown file. Each `place` reads `PAGE:LINE`. */
export function readPage(page) {
  const text = readFileSync(page, 'utf8').replaceAll('\r\n', '\n')
  const lineAt = (source, index) => source.slice(0, index).split('\n').length
  const fence = /^ *(`{3,}|~{3,})(.*)\n([\s\S]*?)^ *\1$/gm

  const blocks = [...text.matchAll(fence)].map(({ 2: info, 3: code, index }) => {
    const line = lineAt(text, index)
    const name = code.match(/^ ?\/\/ ([\w.-]+\.ts)\b/)?.[1]
    return { page, line, place: `${page}:${line}`, tag: info.trim(), name, code }
  })

  const prose = text.replace(fence, (block) => block.replace(/[^\n]/g, ''))
  const links = [...prose.matchAll(/\]\(([^)\s]+)/g)].map(({ 1: target, index }) => ({
    page,
    place: `${page}:${lineAt(prose, index)}`,
    target,
  }))
  const anchors = [...prose.matchAll(/^#+ (.*)$/gm)].map(([, heading]) => anchorOf(heading))
  return { blocks, links, anchors, prose }
}

/** What a block says that it prints, in lines such as `console.log(x) // 1`. */
export const outputOf = (code) =>
  [...code.matchAll(/^ *console\.log\(.*\) \/\/ (.*\n)/gm)].map(([, line]) => line).join('')

/** As GitHub spells it. */
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-')
