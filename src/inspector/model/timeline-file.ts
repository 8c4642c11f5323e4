import { isRecord } from '../../core/data.js'
import { checkOptions, messageOf, PicketError } from '../../core/errors.js'
import { refuseSetting } from '../../core/settings.js'
import { parsePlainJson } from '../../core/text.js'
import { checked } from '../../core/validate.js'
import { decodeFile, MAX_FILE_SIZE } from '../../formats/source.js'
import type { Frame, Timeline, Track } from './timeline.js'
import { TIMELINE, VERSION } from './timeline-rules.js'

const FORMAT = 'picket-timeline'

/** A timeline as JSON text. If it would be too large to open again, the oldest frames are left out. */
export function writeTimeline({ tracks }: Timeline): string {
  const filled = tracks.filter(({ frames }) => frames.length > 0)
  const trees = [...new Set(filled.flatMap(({ frames }) => frames.map(({ tree }) => tree)))]
  const file = JSON.stringify({
    format: FORMAT,
    version: versionFor(filled.flatMap(({ frames }) => frames)),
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

function versionFor(frames: readonly Frame[]): number {
  if (frames.some(needsVersion4)) return 4
  if (frames.some(({ expressions }) => expressions)) return 3
  return frames.some(hasHeights) ? 2 : 1
}

function needsVersion4({ maybeRunning, lastTransition, scores, events }: Frame): boolean {
  const hasDecision = events.some(({ kind }) => kind === 'transition' || kind === 'choice')
  return hasDecision || (maybeRunning ?? lastTransition ?? scores) !== undefined
}

function hasHeights({ height, shapes }: Frame): boolean {
  return height !== undefined || shapes.some((shape) => 'height' in shape || 'heights' in shape)
}

/** Reads what `writeTimeline` wrote, as text or bytes. Anything else gets a `PicketError` with `file` and the cause. */
export function loadTimeline(content: string | Uint8Array, options: { readonly file?: string } = {}): Timeline {
  checkOptions('loadTimeline', options, ['file'])
  const { file = 'timeline' } = options
  if (typeof content !== 'string' && !(content instanceof Uint8Array))
    refuseSetting(file, 'text or bytes', content ?? null)
  const fail = (cause: string): never => {
    throw new PicketError(`${file}: ${cause}`)
  }
  const data = parsePlainJson(decodeFile(content, file), fail, (error) =>
    fail(`this is not JSON; it may have been edited or cut short (${messageOf(error).replace(/\s+/g, ' ')})`),
  )
  if (!isRecord(data) || data.format !== FORMAT) return fail(`this is not a timeline; it lacks "format": "${FORMAT}"`)
  if (typeof data.version === 'number' && data.version > VERSION) {
    fail(`this timeline has version ${data.version}, but this Picket reads only up to ${VERSION}; update Picket`)
  }
  return checked(TIMELINE, data, '', (cause) => fail(`this timeline is damaged: ${cause}`))
}
