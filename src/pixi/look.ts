/** How agents in one state are drawn. */
export interface CrowdLook {
  /** As 0xRRGGBB. */
  readonly color: number
  /** SVG path data around the origin, with a radius near 1, facing +x. */
  readonly shape: string
  /** Multiplies the crowd's radius. Default 1. */
  readonly scale?: number
  /** Turns the shape the way the agent moves, and draws a streak behind it. */
  readonly trail?: boolean
  /** Draws a halo. */
  readonly glow?: boolean
  /** The smallest width of its dot when zoomed out, in CSS pixels. Default 1.5. */
  readonly dot?: number
  /** When zoomed out so far that the dots would merge, draws only a stable sample of them. */
  readonly thin?: boolean
}

/** Outlines that stay distinct at a few pixels, so that colour is never the only cue. */
export const SHAPES: Readonly<Record<'circle' | 'dart' | 'star' | 'square' | 'diamond', string>> = {
  circle: 'M1 0A1 1 0 1 1 -1 0A1 1 0 1 1 1 0Z',
  dart: 'M1.25 0L-0.95 0.95L-0.45 0L-0.95 -0.95Z',
  star: 'M0 -1.3L0.4 -0.4L1.3 0L0.4 0.4L0 1.3L-0.4 0.4L-1.3 0L-0.4 -0.4Z',
  square: 'M-0.85 -0.85H0.85V0.85H-0.85Z',
  diamond: 'M0 -1.2L1.2 0L0 1.2L-1.2 0Z',
}
