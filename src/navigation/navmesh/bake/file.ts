import { isRecord } from '../../../core/data.js'
import { describe, PicketError } from '../../../core/errors.js'
import { hashOf } from '../../../core/hash.js'
import { decodeText, parsePlainJson } from '../../../core/text.js'
import { checked, version } from '../../../core/validate.js'
import { FloorMaps } from '../floors/floor-maps.js'
import type { LevelData } from '../floors/level-data.js'
import type { BakedNavMesh } from './api.js'
import { BakedMap } from './baked-map.js'

const FORMAT = 'picket-navmesh'
const VERSION = 1
const MAX_SIZE = 2 ** 28

/** A built navmesh as JSON text, with its doors and costs as they were at first. */
export function encodeNavMesh(map: BakedNavMesh): string {
  if (!(map instanceof BakedMap))
    throw new PicketError(`encodeNavMesh needs a map from buildNavMesh, got ${describe(map)}`)
  const { level } = map.maps
  return JSON.stringify({ format: FORMAT, version: VERSION, checksum: hashOf(level), level })
}

/** The map that `encodeNavMesh` stored, from its text or bytes. */
export function decodeNavMesh(content: string | Uint8Array | ArrayBuffer): BakedNavMesh {
  const source = content instanceof ArrayBuffer ? new Uint8Array(content) : content
  if (typeof source !== 'string' && !(source instanceof Uint8Array)) {
    throw new PicketError(`decodeNavMesh needs text or bytes, got ${describe(content)}`)
  }
  const file = parsePlainJson(decodeText(source, MAX_SIZE, refuse), refuse, () =>
    refuse('it is no JSON, or has been cut short'),
  )
  if (!isRecord(file) || file.format !== FORMAT) refuse('it was not written by encodeNavMesh')
  checked(version('navmesh', VERSION), file.version, 'version', refuse)
  if (hashOf(file.level) !== file.checksum) refuse('it is damaged, or has been edited; build it again')
  return new BakedMap(new FloorMaps(file.level as unknown as LevelData))
}

function refuse(cause: string): never {
  throw new PicketError(`cannot read the navmesh: ${cause}`)
}
