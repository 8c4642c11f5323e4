// Turns Tiled's XML into the shape of its JSON, so that one reader serves both.
import type { XmlElement } from '@rgrove/parse-xml'
import type { LevelFile } from '../level-file.js'
import { childrenOf } from '../xml.js'

type Data = Record<string, unknown>

const NUMBERS = new Set('id gid firstgid x y width height tilewidth tileheight offsetx offsety rotation'.split(' '))
const LAYER_TAGS = ['layer', 'objectgroup', 'imagelayer', 'group']

/** A map, tileset or template in either format. It is yet to be checked. */
export function dataOf({ xml, json }: LevelFile): unknown {
  if (!xml) return json
  if (xml.name === 'tileset') return { ...tilesetOf(xml), type: 'tileset' }
  const tilesets = childrenOf(xml, 'tileset').map(tilesetOf)
  if (xml.name === 'template') return { tileset: tilesets[0], object: childrenOf(xml, 'object').map(objectOf)[0] }
  return { ...attributesOf(xml), type: xml.name, tilesets, layers: childrenOf(xml, ...LAYER_TAGS).map(layerOf) }
}

/** What is no number stays text, for the check to refuse. */
export function numberOf(text: string): number | string {
  return text.trim() === '' || !Number.isFinite(Number(text)) ? text : Number(text)
}

function attributesOf(element: XmlElement): Data {
  const entries = Object.entries(element.attributes)
  const data: Data = Object.fromEntries(
    entries.map(([name, text]) => [name, NUMBERS.has(name) ? numberOf(text) : text]),
  )
  data.properties = propertiesOf(element)
  return data
}

function propertiesOf(owner: XmlElement): Data[] {
  return childrenOf(childrenOf(owner, 'properties')[0], 'property').map(propertyOf)
}

function propertyOf(element: XmlElement): Data {
  // Text of several lines is the element's content.
  const { name, type, value = element.text } = element.attributes
  if (type === 'int' || type === 'float' || type === 'object') return { name, type, value: numberOf(value) }
  if (type === 'bool') return { name, type, value: value === 'true' || value === '1' }
  if (type === 'list') return { name, type, value: childrenOf(element, 'item').map(propertyOf) }
  if (type !== 'class') return { name, type: type ?? 'string', value }
  return { name, type, value: Object.fromEntries(propertiesOf(element).map((each) => [each.name, each.value])) }
}

function tilesetOf(element: XmlElement): Data {
  return { ...attributesOf(element), tiles: childrenOf(element, 'tile').map(attributesOf) }
}

function layerOf(element: XmlElement): Data {
  const layer = { ...attributesOf(element), type: element.name }
  if (element.name === 'group') return { ...layer, layers: childrenOf(element, ...LAYER_TAGS).map(layerOf) }
  if (element.name === 'objectgroup') return { ...layer, objects: childrenOf(element, 'object').map(objectOf) }
  const [data] = childrenOf(element, 'data')
  if (element.name !== 'layer') return layer
  if (!data) return { ...layer, type: 'tilelayer' }
  const { encoding, compression } = data.attributes
  const tilesIn = (parent: XmlElement): unknown =>
    encoding ? parent.text : childrenOf(parent, 'tile').map(({ attributes }) => numberOf(attributes.gid ?? '0'))
  const chunks = childrenOf(data, 'chunk').map((chunk) => ({ ...attributesOf(chunk), data: tilesIn(chunk) }))
  return {
    ...layer,
    type: 'tilelayer',
    encoding,
    compression,
    ...(chunks.length > 0 ? { chunks } : { data: tilesIn(data) }),
  }
}

function objectOf(element: XmlElement): Data {
  const object = attributesOf(element)
  for (const { name } of childrenOf(element, 'point', 'ellipse', 'capsule', 'text')) object[name] = true
  for (const { name, attributes } of childrenOf(element, 'polygon', 'polyline')) {
    object[name] = (attributes.points?.match(/\S+/g) ?? []).map((pair) => {
      const [x, y] = pair.split(',').map(numberOf)
      return { x, y }
    })
  }
  return object
}
