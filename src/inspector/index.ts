// The entry point `picket-ai/inspector`. Importing it needs no DOM.
export type { EditorFile, Inspector, InspectorOptions, InspectorTab, OverlayName, ReplayOptions } from './api.js'
export { createRecorder, type Recorder, type RecorderOptions } from './model/recorder.js'
export type { Timeline } from './model/timeline.js'
export { loadTimeline, writeTimeline } from './model/timeline-file.js'
export { mountInspector } from './mount.js'
