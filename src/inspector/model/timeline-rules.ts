// What a timeline file may hold.
import { type KeyKind, KIND_NAMES } from '../../core/keys.js'
import * as is from '../../core/validate.js'
import type { Shape } from '../../spatial/shapes.js'
import { EVENT_KINDS, type Frame, type KeyValue, type Timeline, type Track, type TreeInfo } from './timeline.js'

/**
 * Version 2 adds heights, 3 the values in expressions, and 4 transitions, scores and nodes that may be running. A
 * recording is written in the first that can hold it.
 */
export const VERSION = 4
const MAX_TRACKS = 1000

const NUMBER = is.number()
const COUNT = is.number({ min: 0, integer: true })

function upTo(max: number): is.Rule<number> {
  return { ...is.number({ min: 0, max, integer: true }), expects: `a whole number from 0 to ${max}` }
}

/** A value that is null or left out reads as `absent`. */
function orElse<T, A = undefined>(rule: is.Rule<T>, absent?: A): is.Rule<T | A> {
  return {
    ...rule,
    accepts: (value) => value === undefined || value === null || rule.accepts(value),
    read: (value, context) => (rule.accepts(value) ? (rule.read?.(value, context) ?? (value as T)) : absent),
  }
}

function listOfLength<T>(item: is.Rule<T>, wanted: number): is.Rule<T[]> {
  const fault = (path: string, length: number): string => is.mustBe(`the length of ${path}`, `${wanted}`, length)
  return is.refine(is.listOf(item), ({ length }, path) => length !== wanted && fault(path, length))
}

const PAINT = { kind: is.STRING, color: upTo(0xffffff), alpha: orElse(NUMBER) }
const AT = { ...PAINT, x: NUMBER, y: NUMBER, height: orElse(NUMBER) }
const THROUGH = { ...PAINT, points: is.listOf(NUMBER), heights: orElse(is.listOf(NUMBER)) }

function withHeightForEachPoint<T extends { points: number[]; heights?: number[] }>(rule: is.Rule<T>): is.Rule<T> {
  return is.refine(rule, ({ points, heights }, path) => {
    const count = points.length >> 1
    return (
      heights !== undefined &&
      heights.length !== count &&
      is.mustBe(`the length of ${path}.heights`, `${count}`, heights.length)
    )
  })
}

const SHAPES: Record<string, is.Rule> = {
  line: withHeightForEachPoint(is.record(THROUGH)),
  polygon: withHeightForEachPoint(is.record({ ...THROUGH, filled: orElse(is.BOOLEAN) })),
  circle: is.record({ ...AT, radius: NUMBER, filled: orElse(is.BOOLEAN) }),
  point: is.record(AT),
  text: is.record({ ...AT, text: is.STRING }),
}
const SHAPE = is.choose(is.record({ kind: is.oneOf(Object.keys(SHAPES)) }), ({ kind }) => SHAPES[kind]!)
export const SHAPE_LIST = is.listOf(SHAPE) as is.Rule<Shape[]>

const NODE = is.record({
  label: is.STRING,
  kind: is.oneOf(['action', 'condition', 'composite', 'decorator', 'state', 'transition', 'branch', 'consideration']),
  parent: is.number({ min: -1, integer: true }),
})
const KEY = is.record({
  name: is.STRING,
  kind: is.oneOf(Object.keys(KIND_NAMES) as KeyKind[]),
  scope: is.oneOf(['agent', 'shared', 'node']),
  axes: orElse(is.listOf(is.STRING)),
  options: orElse(is.listOf(is.STRING)),
})
const TREE = is.refine(is.record({ name: is.STRING, nodes: is.listOf(NODE), keys: is.listOf(KEY) }), (tree, path) => {
  const ancestors: number[] = []
  for (const [id, { parent }] of tree.nodes.entries()) {
    while (ancestors.length > 0 && ancestors.at(-1) !== parent) ancestors.pop()
    if (id === 0 ? parent !== -1 : ancestors.length === 0)
      return `${path}.nodes[${id}] cannot have the parent ${parent}`
    ancestors.push(id)
  }
  return tree.nodes.length === 0 && `${path} has no nodes`
})

const KEY_VALUE: is.Rule<KeyValue> = {
  expects: 'a number, text, a boolean, null or a list of those',
  accepts: (value) => [value].flat().every((part) => typeof part !== 'object' || part === null),
}

const SCORE: is.Rule<number | string> = {
  expects: 'a number',
  accepts: (value) => NUMBER.accepts(value) || ['NaN', 'Infinity', '-Infinity'].includes(value as string),
}

function frameIn(tree: TreeInfo): is.Rule<Frame> {
  const { length } = tree.nodes
  const node = upTo(length - 1)
  return is.record<Frame>({
    tick: COUNT,
    time: NUMBER,
    tree: { ...is.ANYTHING, default: tree, read: () => tree },
    results: {
      expects: `${length} of the letters s, f, r, a and -`,
      accepts: (value) => typeof value === 'string' && value.length === length && /^[sfra-]*$/.test(value),
    },
    active: is.listOf(node),
    maybeRunning: orElse(is.listOf(node)),
    timers: is.listOf(is.record({ node, secondsLeft: NUMBER })),
    values: listOfLength(KEY_VALUE, tree.keys.length),
    expressions: orElse(is.listOf(is.record({ node, text: is.STRING }))),
    lastAbort: orElse(is.STRING, null),
    lastTransition: orElse(is.STRING),
    scores: orElse(is.listOf(is.record({ node, score: SCORE, isChosen: is.BOOLEAN }))),
    at: orElse(listOfLength(NUMBER, 2) as is.Rule<[number, number]>, null),
    height: orElse(NUMBER),
    events: is.listOf(is.record({ kind: is.oneOf(EVENT_KINDS), text: is.STRING })),
    shapes: SHAPE_LIST,
  })
}

function trackIn(trees: readonly TreeInfo[]): is.Rule<Track> {
  const rules = trees.map(frameIn)
  const frame = is.choose(is.record({ tree: upTo(trees.length - 1) }), ({ tree }) => rules[tree]!)
  return is.refine(is.record({ entity: COUNT, frames: is.listOf(frame) }), ({ frames }, path) => {
    const early = frames.findIndex(({ tick }, i) => i > 0 && tick <= frames[i - 1]!.tick)
    return early >= 0 ? `${path}.frames[${early}] is out of order` : frames.length === 0 && `${path} has no frames`
  })
}

const HEAD = is.record({ version: is.number({ min: 1, max: VERSION, integer: true }), trees: is.listOf(TREE) })
export const TIMELINE: is.Rule<Timeline> = is.refine(
  is.choose(HEAD, ({ trees }) => is.record({ tracks: is.listOf(trackIn(trees)) })),
  ({ tracks: { length } }) => length > MAX_TRACKS && is.mustBe('the number of tracks', `at most ${MAX_TRACKS}`, length),
)
