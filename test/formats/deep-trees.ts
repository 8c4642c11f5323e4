export const WAIT = '{"type":"mdsl.wait"}'
export const json = (root) => `{"version":1,"root":${root}}`
export const deepJson = (depth) =>
  json(`${'{"type":"invert","children":['.repeat(depth - 1)}${WAIT}${']}'.repeat(depth - 1)}`)
export const deepMdsl = (depth) => `root { ${'flip {'.repeat(depth - 1)} wait ${'}'.repeat(depth)}`
