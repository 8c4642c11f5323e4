// The entry point `picket-ai/perception`.
export type {
  Attitude,
  DamageStimulus,
  HearingOptions,
  NoiseStimulus,
  Perception,
  PerceptionListener,
  PerceptionMemory,
  PerceptionOptions,
  PerceptionProfile,
  ReportedStimulus,
  Sense,
  SenseOptions,
  SightOptions,
  TargetCandidate,
} from './api.js'
export { forgetTarget } from './forget-target.js'
export { createPerception } from './perception.js'
