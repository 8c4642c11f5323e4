import type { Renderer } from 'pixi.js'
import { checkOptions, PicketError } from '../core/errors.js'
import { checkedNumber, refuseSetting } from '../core/settings.js'
import type { CrowdColumns, Viewpoint } from './layer.js'
import type { CrowdLook } from './look.js'

export function checkRenderer(renderer: Renderer): void {
  if (!renderer?.renderPipes)
    refuseSetting('renderer', 'the renderer of a Pixi application that has finished init()', renderer)
}

export function checkLooks(looks: readonly CrowdLook[]): void {
  if (!Array.isArray(looks)) refuseSetting('looks', 'a list', looks)
  if (looks.length === 0) throw new PicketError('looks must hold at least one look')
  for (const [i, look] of looks.entries()) {
    const name = `looks[${i}]`
    checkOptions(name, look, ['color', 'shape', 'scale', 'trail', 'glow', 'dot', 'thin'])
    checkedNumber(`${name}.color`, look.color, { integer: true, min: 0, max: 0xffffff })
    // Path data must start with a move command. The canvas silently draws nothing for anything else.
    if (!/^\s*m/i.test(look.shape)) refuseSetting(`${name}.shape`, 'SVG path data, such as SHAPES.circle', look.shape)
    if (look.scale !== undefined) checkedNumber(`${name}.scale`, look.scale, { above: 0 })
    if (look.dot !== undefined) checkedNumber(`${name}.dot`, look.dot, { min: 0 })
  }
}

export function checkFrame(crowd: CrowdColumns, viewpoint: Viewpoint): void {
  checkOptions('update', crowd, ['entities', 'position', 'look', 'facing'])
  checkColumn('entities', crowd.entities)
  checkColumn('look', crowd.look)
  checkColumn('position.x', crowd.position?.x)
  checkColumn('position.y', crowd.position.y)
  if (crowd.facing) {
    checkColumn('facing.x', crowd.facing.x)
    checkColumn('facing.y', crowd.facing.y)
  }
  checkedZoom(viewpoint)
  const { bounds } = viewpoint
  if (typeof bounds?.width !== 'number') refuseSetting('bounds', '{ x, y, width, height }', bounds)
}

export function checkShapes(shapes: unknown): void {
  if (!Array.isArray(shapes)) refuseSetting('shapes', 'a list', shapes)
}

/** 0 is allowed, since a game that fits its world to a zero-size canvas computes that zoom. */
export function checkedZoom(viewpoint: Pick<Viewpoint, 'zoom'>): number {
  return checkedNumber('zoom', viewpoint?.zoom, { min: 0 })
}

function checkColumn(name: string, column: ArrayLike<number>): void {
  if (typeof column?.length !== 'number') refuseSetting(name, 'an array of numbers', column)
}
