import type { Vec2 } from '../core/math.js'
import type { Up, WorldPoint } from '../spatial/axes.js'
import type { Columns, Numbers } from '../spatial/plane.js'
import type { Shape, ShapeFilter } from '../spatial/shapes.js'
import type { SightTest } from '../spatial/sight-ray.js'
import type { System } from '../system/index.js'

/** What one team is to another. */
export type Attitude = 'enemy' | 'neutral' | 'friend'

/** A built-in sense, or one of the game's own. */
export type Sense<Own extends string = never> = 'sight' | 'hearing' | 'damage' | Own

/** What every sense of a profile takes. */
export interface SenseOptions {
  /** Seconds for which a stimulus is remembered. Default 0, which is for ever. */
  readonly maxAge?: number
  /** By default enemies for sight and hearing, and everyone for the other senses. */
  readonly detects?: readonly Attitude[]
}

/** A profile's sight. */
export interface SightOptions extends SenseOptions {
  /** How far off a target comes into sight. */
  readonly radius: number
  /** How far a target that is in sight stays so. Default `radius`. */
  readonly loseRadius?: number
  /** Radians to either side of the facing. Default π, which is all round. */
  readonly halfAngle?: number
  /** With `up`: how far the eye is above the perceiver's position. Default 0. */
  readonly eyeHeight?: number
  /** A target comes into sight only once awareness of it has built up. By default it does at once. */
  readonly awareness?: {
    /** How long a target at the edge of `radius` takes to be noticed. */
    readonly seconds: number
    /** The same for one at no distance. Default a quarter of `seconds`. */
    readonly nearSeconds?: number
    /** How long full awareness takes to fall to none, out of view. Default twice `seconds`. */
    readonly fadeSeconds?: number
  }
}

/** What a perceiver knows of one source. The object is reused, so do not keep it. */
export interface TargetCandidate {
  readonly perceiver: number
  readonly source: number
  readonly visible: boolean
  /** To where it was last sensed. */
  readonly distance: number
  /** Seconds since any sense last sensed it; 0 while it is in sight. */
  readonly age: number
  /** The sum of its hits on the perceiver, which falls to 0 over the five seconds after the last. */
  readonly damage: number
}

/** A game's own policy. The highest score is the target, and a score of 0 or less rules a source out. */
export type TargetScore = (candidate: TargetCandidate) => number

/** A profile's hearing. */
export interface HearingOptions extends SenseOptions {
  /** How far off a noise of loudness 1 is heard. */
  readonly range: number
}

/** The senses of one kind of perceiver. It lacks those that are left out. */
export type PerceptionProfile<Own extends string = never> = {
  readonly sight?: SightOptions
  readonly hearing?: HearingOptions
  readonly damage?: SenseOptions
  /** Gives the target's location for as long as it senses the target. Default sight. */
  readonly dominant?: Sense<Own>
  /** How the target is chosen. By default it is kept until it is forgotten, or another is in sight and it is not. */
  readonly targetPolicy?: 'keep' | 'nearest' | 'threat' | TargetScore
  /** By what share another must beat the present target to replace it. Default 0.25. Not for `keep`. */
  readonly targetMargin?: number
} & { readonly [Name in Own]?: SenseOptions }

/** Names of blackboard keys, which every tick overwrites. */
export interface PerceptionKeys {
  /** An entity key: the chosen source. */
  readonly target?: string
  /** A vector key: the target's last known position. */
  readonly location?: string
  /** A boolean key: whether the target is in sight. */
  readonly visible?: string
  /** An enum key whose first name means none: the sense that gave the location. */
  readonly sense?: string
  /** A vector key: the latest noise that is remembered. */
  readonly noise?: string
  /** A boolean key: whether any noise is remembered. */
  readonly heard?: string
  /** A key of fractions: the highest awareness of any target, from 0 to 1. */
  readonly awareness?: string
  /** A vector key: where that target was last in view. */
  readonly glimpse?: string
}

/** Hears of a change in what a perceiver knows. `source` is null if the stimulus had none, or if it has been despawned. */
export type PerceptionListener<Own extends string = string> = (
  perceiver: number,
  source: number | null,
  sense: Sense<Own>,
) => void

/** The settings of `createPerception`. `Name` names its profiles, `Own` the game's own senses, and `P` is its points. */
export interface PerceptionOptions<Name extends string = string, Own extends string = never, P extends Vec2 = Vec2> {
  readonly position: Columns
  /** For a 3D game. Distances and cones are then in space. */
  readonly up?: Up
  /** A direction of any length. Needed if a half angle is under π. */
  readonly facing?: Columns
  /** Each entity's team. Without it everyone is an enemy. */
  readonly team?: Numbers
  /** By default team 0 is neutral to all, a team is its own friend, and the rest are enemies. */
  readonly attitude?: (ownTeam: number, otherTeam: number) => Attitude
  /** From the perceiver's eye to the target. Without it nothing blocks sight. */
  readonly lineOfSight?: SightTest<P>
  /** The share of a noise's loudness that reaches a listener, from 0 to 1. The points are reused. By default all does. */
  readonly muffle?: (from: Readonly<P>, to: Readonly<P>, listener: number, source: number | null) => number
  /** With `up`: how far above a target's position perceivers look, unless `addTarget` says. Default 0. */
  readonly targetHeight?: number
  /** The names of the game's own senses, which profiles may then use. */
  readonly senses?: readonly Own[]
  readonly profiles: Readonly<Record<Name, PerceptionProfile<NoInfer<Own>>>>
  readonly keys?: PerceptionKeys
  /** Seconds between one perceiver's looks. Default 0.1. */
  readonly sightInterval?: number
  /** The most looks in a tick. By default there is no limit. */
  readonly budget?: number
  /** Bounds the work of a look, and of a tick's noises, in a dense crowd. Default 64; Infinity tries everything. */
  readonly crowdLimit?: number
  /** How many stimuli each perceiver keeps. Default 6. */
  readonly memory?: number
  /** A target came into sight, or another sense made a new memory. */
  readonly onGained?: PerceptionListener<NoInfer<Own>>
  /** A target went out of sight. */
  readonly onLost?: PerceptionListener<NoInfer<Own>>
  /** One sense's memory of a source was dropped. */
  readonly onForgotten?: PerceptionListener<NoInfer<Own>>
}

/** A sound, for everyone in range. */
export interface NoiseStimulus {
  readonly position: WorldPoint
  /** Multiplies each listener's range. Default 1. */
  readonly loudness?: number
  /** Who made it. A noise without a source gives nobody a target. */
  readonly source?: number | null
  /** The game's own name for its kind, which a memory keeps. */
  readonly tag?: string
}

/** A hit, for its victim. */
export interface DamageStimulus {
  readonly source?: number | null
  /** Default 1. */
  readonly amount?: number
  /** Where it came from. By default the source's position, or else the victim's. */
  readonly position?: WorldPoint
}

/** What one perceiver senses, by any sense but sight. */
export interface ReportedStimulus {
  readonly source?: number | null
  readonly position: WorldPoint
  /** Default 1. */
  readonly strength?: number
  readonly tag?: string
}

/** The latest that one sense knows of one source. */
export interface PerceptionMemory<Own extends string = never, P extends Vec2 = Vec2> {
  readonly sense: Sense<Own>
  readonly source: number | null
  readonly position: P
  /** Seconds since it was last sensed. */
  readonly age: number
  readonly visible: boolean
  /** The loudness as heard, the amount or the strength; 1 for sight. */
  readonly strength: number
  readonly tag: string | undefined
}

/** Keeps what each perceiver has sensed, and writes it to the blackboard. */
export interface Perception<Name extends string = string, Own extends string = never, P extends Vec2 = Vec2>
  extends System {
  /** Gives an entity senses. A perceiver that changes its profile forgets everything. */
  addPerceiver(entity: number, profile: Name): void
  /** Lets an entity be seen. The other senses need no such call. `height` replaces `targetHeight` until the next call. */
  addTarget(entity: number, options?: { readonly height?: number }): void
  /** The entity no longer perceives, and is no longer seen. A despawned one leaves by itself. */
  remove(entity: number): void

  /** Everyone in range hears it in the next tick. */
  noise(noise: NoiseStimulus): void
  /** The victim feels it in the next tick, if it has that sense. */
  damage(victim: number, damage: DamageStimulus): void
  /** The perceiver senses it in the next tick, if it has that sense. */
  report(sense: Exclude<Sense<Own>, 'sight'>, perceiver: number, stimulus: ReportedStimulus): void

  /** Takes in stimuli, looks, ages memories, writes the keys, and then runs the callbacks. */
  tick(dt: number): void

  /** Drops all memories, or those of one source, where null means those without any. Keys follow at once. */
  forget(perceiver: number, source?: number | null): void
  /** As of the perceiver's last look. */
  canSee(perceiver: number, target: number): boolean
  /** From 0 to 1, which is in sight. Without a target, the highest for any. */
  awarenessOf(perceiver: number, target?: number): number
  /** A new list on each call. */
  memoriesOf(perceiver: number): PerceptionMemory<Own, P>[]
  /** Sight cones, remembered noises, and a line to each memory. */
  shapes(filter?: ShapeFilter): Shape[]
}
