import type { Copier } from '../core/copier.js'
import type { MapSet } from './path-map.js'

/** A system whose map `setMap` can replace. */
interface MapUser<Given> {
  maps(): MapSet
  /** Whatever else goes with the map. */
  given(): Given
  /** Takes an earlier map again, and changes no declared state. */
  goBackTo(maps: MapSet, given: Given): void
}

interface MapCopy<Given> {
  maps: MapSet
  given: Given
  contents: unknown
}

/** Checkpoints hold which map a system has, and that map's doors and costs. */
export function mapCopier<Given>(user: MapUser<Given>): Copier<MapCopy<Given>> {
  return {
    save(earlier) {
      const maps = user.maps()
      const into = earlier?.maps === maps ? earlier : { maps, given: user.given(), contents: undefined }
      into.contents = maps.copier?.().save(into.contents)
      return into
    },
    load({ maps, given, contents }) {
      maps.copier?.().load(contents)
      if (maps !== user.maps()) user.goBackTo(maps, given)
    },
    hash: ({ maps, contents }, handles) => maps.copier?.().hash(contents, handles) ?? 0,
  }
}
