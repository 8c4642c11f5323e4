import type { Hint } from '../../scaffold/view-tools.js'
import { byId, setText } from '../dom.js'

export function showHint({ mouse, touch }: Hint): void {
  setText(byId('hint'), matchMedia('(pointer: coarse)').matches ? touch : mouse)
}
