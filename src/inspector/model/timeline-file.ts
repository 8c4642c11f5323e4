import { isRecord } from '../../core/data.js'
import { checkOptions, describe, messageOf, PicketError } from '../../core/errors.js'
import { type KeyKind, KIND_NAMES } from '../../core/keys.js'
import { decodeText, MAX_FILE_SIZE } from '../../formats/source.js'
import {
  listOf,
  nullable,
  number,
  oneOf,
  optional,
  type Reader,
  record,
  refuse,
  shape,
  text,
  wholeNumber,
} from './readers.js'
import {
  EVENT_KINDS,
  type Frame,
  type KeyValue,
  type Scalar,
  type Timeline,
  type Track,
  type TreeInfo,
} from './timeline.js'

const FORMAT = 'picket-timeline'
const VERSION = 1
const MAX_TRACKS = 1000

/** A timeline as JSON text. If it would be too large to open again, the oldest frames are left out. */
export function writeTimeline({ tracks }: Timeline): string {
  const filled = tracks.filter(({ frames }) => frames.length > 0)
  const trees = [...new Set(filled.flatMap(({ frames }) => frames.map(({ tree }) => tree)))]
  const file = JSON.stringify({
    format: FORMAT,
    version: VERSION,
    trees,
    tracks: filled.map(({ entity, frames }) => ({
      entity,
      frames: frames.map((frame) => ({ ...frame, tree: trees.indexOf(frame.tree) })),
    })),
  })
  if (new TextEncoder().encode(file).length <= MAX_FILE_SIZE) return file
  const newer = ({ entity, frames }: Track): Track => ({ entity, frames: frames.slice(Math.ceil(frames.length / 3)) })
  return writeTimeline({ tracks: filled.map(newer) })
}

/** Reads what `writeTimeline` wrote, as text or bytes. Anything else gets a `PicketError` with `file` and the cause. */
export function loadTimeline(content: string | Uint8Array, options: { readonly file?: string } = {}): Timeline {
  checkOptions('loadTimeline', options, ['file'])
  const { file = 'timeline' } = options
  if (typeof content !== 'string' && !(content instanceof Uint8Array)) refuse(file, 'text or bytes', content ?? null)
  const fail = (cause: string): never => {
    throw new PicketError(`${file}: ${cause}`)
  }
  const data = parse(decodeText(content, file), fail)
  if (!isRecord(data) || data.format !== FORMAT) return fail(`this is not a timeline; it lacks "format": "${FORMAT}"`)
  if (typeof data.version === 'number' && data.version > VERSION) {
    fail(`this timeline has version ${data.version}, but this Picket reads only up to ${VERSION}; update Picket`)
  }
  try {
    if (data.version !== VERSION) refuse('version', String(VERSION), data.version)
    const tracks = listOf(trackIn(listOf(tree)(data.trees, 'trees')))(data.tracks, 'tracks')
    if (tracks.length > MAX_TRACKS) refuse('the number of tracks', `at most ${MAX_TRACKS}`, tracks.length)
    return { tracks }
  } catch (error) {
    return fail(`this timeline is damaged: ${messageOf(error)}`)
  }
}

function parse(source: string, fail: (cause: string) => never): unknown {
  if (source.trim() === '') fail('the file is empty')
  try {
    return JSON.parse(source)
  } catch (error) {
    return fail(`this is not JSON; it may have been edited or cut short (${messageOf(error).replace(/\s+/g, ' ')})`)
  }
}

const treeFields = record({
  name: text,
  nodes: listOf(
    record({
      label: text,
      kind: oneOf(['action', 'condition', 'composite', 'decorator', 'state', 'transition', 'branch', 'consideration']),
      parent: wholeNumber(-1),
    }),
  ),
  keys: listOf(
    record({
      name: text,
      kind: oneOf(Object.keys(KIND_NAMES) as KeyKind[]),
      scope: oneOf(['agent', 'shared', 'node']),
      axes: optional(listOf(text)),
      options: optional(listOf(text)),
    }),
  ),
})

const tree: Reader<TreeInfo> = (value, path) => {
  const info = treeFields(value, path)
  if (info.nodes.length === 0) throw new PicketError(`${path} has no nodes`)
  const ancestors: number[] = []
  for (const [id, { parent }] of info.nodes.entries()) {
    while (ancestors.length > 0 && ancestors.at(-1) !== parent) ancestors.pop()
    if (id === 0 ? parent !== -1 : ancestors.length === 0) {
      throw new PicketError(`${path}.nodes[${id}] cannot have the parent ${describe(parent)}`)
    }
    ancestors.push(id)
  }
  return info
}

const scalar: Reader<Scalar> = (value, path) =>
  typeof value === 'object' && value !== null
    ? refuse(path, 'a number, text, a boolean or null', value)
    : (value as Scalar)
const keyValue: Reader<KeyValue> = (value, path) => (Array.isArray(value) ? listOf(scalar) : scalar)(value, path)

function frameIn(tree: TreeInfo): Reader<Frame> {
  const node = wholeNumber(0, tree.nodes.length - 1)
  return record<Frame>({
    tick: wholeNumber(0),
    time: number,
    tree: () => tree,
    results: (value, path) =>
      /^[sfra-]*$/.test(text(value, path)) && (value as string).length === tree.nodes.length
        ? (value as string)
        : refuse(path, `${tree.nodes.length} of the letters s, f, r, a and -`, value),
    active: listOf(node),
    timers: listOf(record({ node, secondsLeft: number })),
    values: listOf(keyValue, tree.keys.length),
    lastAbort: nullable(text),
    at: nullable(listOf(number, 2) as Reader<[number, number]>),
    events: listOf(record({ kind: oneOf(EVENT_KINDS), text })),
    shapes: listOf(shape),
  })
}

function trackIn(trees: readonly TreeInfo[]): Reader<Track> {
  const readers = trees.map(frameIn)
  const head = record({ tree: wholeNumber(0, trees.length - 1) })
  const frame: Reader<Frame> = (value, path) => readers[head(value, path).tree]!(value, path)
  const fields = record({ entity: wholeNumber(0), frames: listOf(frame) })
  return (value, path) => {
    const track = fields(value, path)
    const early = track.frames.findIndex(({ tick }, i) => i > 0 && tick <= track.frames[i - 1]!.tick)
    if (early >= 0) throw new PicketError(`${path}.frames[${early}] is out of order`)
    if (track.frames.length === 0) throw new PicketError(`${path} has no frames`)
    return track
  }
}
