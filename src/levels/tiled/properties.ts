import { isRecord, type Json, own } from '../../core/data.js'
import * as is from '../../core/validate.js'
import type { LevelFile } from '../level-file.js'
import { COST } from '../model.js'
import { numberOf } from './tmx.js'

export interface Property {
  readonly name: string
  readonly type?: string
  readonly value?: unknown
}

const LIST = is.listOf(is.record<Property>({ name: is.STRING, type: is.optional(is.STRING), value: is.ANYTHING }))

/** Custom properties: a list, or before Tiled 1.2 an object. */
export const PROPERTIES: is.Rule<Property[] | undefined> = {
  expects: 'a list',
  optional: true,
  accepts: (value) => Array.isArray(value) || isRecord(value),
  read: (given, context) =>
    isRecord(given) ? Object.entries(given).map(([name, value]) => ({ name, value })) : LIST.read!(given, context),
}

export type Properties = Readonly<Record<string, Json>>

/** A later property replaces an earlier one of its name. */
export function propertiesByName(list: readonly Property[] = []): Properties {
  return Object.fromEntries(list.map(({ name, value = null }) => [name, value as Json]))
}

/** The names by which options can pick a tile or object: those given, and its properties that are true. */
export function namesOf(properties: Properties, ...names: (string | undefined)[]): string[] {
  return [...names, ...Object.keys(properties).filter((name) => properties[name] === true)].filter(Boolean) as string[]
}

/** A property is a string unless its type was changed, so digits count as a number here. */
export function costOf(properties: Properties, name: string, owner: string, file: LevelFile): number | undefined {
  const given = own(properties, name)
  const cost = typeof given === 'string' ? numberOf(given) : given
  if (cost === undefined || COST.accepts(cost)) return cost as number | undefined
  const fault = is.mustBe(`the property "${name}" of ${owner}`, COST.expects, given)
  return file.refuse(`${fault}; if it is no cost of walking, name another with the option costProperty`)
}
