export const PANEL_STYLES = `
:host { all: initial; display: block; height: clamp(300px, 50dvh, 520px); max-height: 90dvh; container-type: inline-size }
:host([editing]) { height: clamp(320px, 60dvh, 640px) }
:host([floating]) { position: fixed; inset: auto 0 0; z-index: 2147483000; box-shadow: 0 -8px 30px #0006 }
/* These must win over a size that was set for the bottom. */
:host([dock="side"]), :host([dock="full"]) {
  position: fixed !important; z-index: 2147483000; height: 100dvh !important; max-height: none !important; box-shadow: none;
}
:host([dock="side"]) { inset: 0 0 0 auto !important }
:host([dock="full"]) { inset: 0 !important; width: auto !important }

.inspector {
  all: initial; position: relative; display: flex; flex-direction: column; height: 100%; box-sizing: border-box;
  border-top: 1px solid var(--line); background: var(--panel); color: var(--text); color-scheme: dark;
  font: 12px / 1.4 var(--picket-font, system-ui, sans-serif);
}
:host([dock="side"]) .inspector { border-top: 0; border-left: 1px solid var(--line) }
:host([dock="full"]) .inspector { border-top: 0 }

.grip { position: absolute; inset: -4px 0 auto; z-index: 2; height: 9px; cursor: ns-resize; touch-action: none }
.grip[aria-orientation="vertical"] { inset: 0 auto 0 -5px; width: 9px; height: auto; cursor: ew-resize }
.grip::after { content: ""; position: absolute; inset: 0; width: 36px; height: 3px; margin: auto; border-radius: 2px; background: #56657e }
.grip[aria-orientation="vertical"]::after { width: 3px; height: 36px }
.grip:hover { background: #62b8ff40 }

.toolbar { display: flex; align-items: center; gap: 6px 14px; padding: 7px 12px; border-bottom: 1px solid var(--line) }
.toolbar h2 { font-size: 13px; font-weight: 650 }
.toolbar > .icon { border-color: transparent; background: none; font-size: 18px }
.toolbar .tabs { display: flex; padding: 2px; border-radius: 8px; background: var(--night) }
.toolbar .tabs button { height: 24px; padding: 0 11px; border-color: transparent; background: none; color: var(--muted) }
.toolbar .tabs [aria-selected="true"] { background: var(--line); color: var(--text) }
.toolbar .picker, .toolbar .chips { display: flex; gap: 4px }
.toolbar .picker input { width: 66px; padding: 0; text-align: center; font-weight: 600 }
.toolbar .chips { flex: 1 1 0; min-width: 0; margin: -3px; padding: 3px; overflow-x: auto; scrollbar-width: none; justify-content: safe flex-end }
.toolbar .chips button { display: flex; align-items: center; gap: 6px; text-transform: capitalize }
.toolbar .docks { display: flex; gap: 2px; margin-right: -8px }
.docks button { display: grid; place-items: center }
.docks [aria-pressed="false"] { border-color: transparent; background: none; color: var(--muted) }
.docks svg { width: 16px; height: 16px; fill: currentColor }
.docks .frame { fill: none; stroke: currentColor }
.toolbar kbd { font: inherit; font-size: 11px; color: var(--muted) }

.notice { display: flex; align-items: center; gap: 12px; padding: 5px 12px; background: #35181b; color: #ffd0cc }
.notice p { flex: 1; overflow-wrap: anywhere }
.inspector > .body { display: flex; flex: 1; min-height: 0 }
.body > .empty, .editor-tab > .empty { margin: auto; padding: 20px; color: var(--muted) }
.editor-tab { display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr); flex: 1; min-width: 0; overflow: auto }

.body > .side { flex: 0 0 clamp(270px, 30cqw, 360px); min-width: 0; border-left: 1px solid var(--line); overflow-y: auto }
.side { font-variant-numeric: tabular-nums; overflow-wrap: anywhere }
.side .section { display: grid; grid-template-columns: minmax(0, 1fr); gap: 4px; padding: 9px 12px }
.side .section + .section { border-top: 1px solid var(--line) }
.side .section[hidden]:first-child + .section { border-top: 0 }
.side h3 { font-size: 10px; font-weight: 600; letter-spacing: 0.07em; text-transform: uppercase; color: var(--muted) }
.side .activity { font-size: 14px; font-weight: 600 }
.side .activity::before {
  content: ""; display: inline-block; width: 9px; height: 9px; margin-right: 7px; border-radius: 3px; background: var(--color);
}
.side .reasons, .side .abort { min-height: 2.8em }
.side .values {
  display: block; padding: 3px 7px; border-radius: 5px; background: var(--night); color: var(--text); white-space: pre-wrap;
  font: 11px / 1.5 ui-monospace, Menlo, Consolas, monospace;
}
.side .reasons .values { margin: 2px 0 4px }
.side .abort { color: #ffd9a0 }
.side .quiet { color: var(--muted) }
.side .keys { display: grid; gap: 3px }
.side .key { display: grid; grid-template-columns: 42% minmax(0, 1fr); align-items: center; gap: 6px; min-height: 22px }
.side .name { overflow: hidden; white-space: nowrap; text-overflow: ellipsis }
.side small { margin-left: 5px; font-size: 10px; color: var(--muted) }
.side .fields { display: flex; gap: 3px }
.side .fields :is(select, [type="text"]) { flex: 1; width: 0; height: 22px; padding: 0 6px; border-radius: 5px; text-overflow: ellipsis }
.side .fields :is([readonly], select:disabled) { border-color: transparent; background: none; opacity: 1 }
.side .fields [aria-invalid] { border-color: var(--bad); outline-color: var(--bad) }
.side .refusal { color: var(--bad) }
.side table { border-collapse: collapse; text-align: right }
.side th { font-weight: 400; color: var(--muted) }
.side tr > :first-child { text-align: left }
.side td:last-child { font-weight: 600 }
.side ul { padding-left: 16px }
.side .switch { display: flex; align-items: center; gap: 7px; font-size: 13px; font-weight: 600 }
.side .times { display: grid; grid-template-columns: auto 1fr auto; align-items: center; gap: 3px 10px }
.side .times p { grid-column: 1 / -1 }
.side .bar { height: 5px; border-radius: 3px; background: linear-gradient(90deg, var(--accent) calc(var(--share) * 100%), var(--control) 0) }
.side .events { display: grid; margin: 0 -6px }
.side .event {
  display: flex; gap: 9px; height: auto; padding: 2px 6px; border-color: transparent; background: none;
  font-weight: 400; text-align: left; white-space: normal;
}
.side .event:hover, .side .event[aria-current] { background: var(--control) }
.side .event time { flex: 0 0 auto; min-width: 34px; color: var(--muted); font-weight: 400; text-align: right }
.side .later { opacity: 0.5 }
.side .is-branch { font-weight: 650 }
.side .is-abort { color: #ffd9a0 }
.side .is-transition, .side .is-choice { color: #c9b8ff }
.side .scores p.quiet { margin: -3px 0 2px; font-size: 11px }
.side .is-key, .side .is-cleanup { color: var(--muted) }
.side .is-message, .side .is-life { color: #bfe1ff }

.replay { display: flex; flex-wrap: wrap; align-items: center; gap: 2px 10px; min-height: 28px; padding: 2px 12px; border-top: 1px solid var(--line); color: var(--warn) }
.replay .figure { color: var(--muted); font-variant-numeric: tabular-nums }
.replay button { margin-left: auto; color: var(--text) }
.transport { display: flex; align-items: center; gap: 6px; padding: 7px 12px; border-top: 1px solid var(--line) }
/* Hides the timeline's file buttons, since the editor has its own Open. */
:host([editing]) .transport .file { display: none }
.transport .pause { width: 66px; padding: 0 }
.transport .lanes { flex: 1; width: 0; height: 22px; margin: 0 4px; border-radius: 4px; background: var(--night); cursor: col-resize; touch-action: none }
.transport .clock { min-width: 122px; color: var(--muted); font-variant-numeric: tabular-nums; white-space: nowrap }

@container (max-width: 1100px) {
  .toolbar h2 { display: none }
}
@container (min-width: 1200px) {
  :host([dock="full"]) .body > .side { flex-basis: 400px }
}
/* The panel is tall and narrow, so the graph gets its whole width, with the rest in columns below. */
@container (max-width: 900px) {
  @media (min-height: 520px) {
    :host(:not([dock="bottom"])) .inspector > .body { flex-direction: column; overflow: hidden }
    :host(:not([dock="bottom"])) .inspector .body > .graph { flex: 5 1 0 }
    :host(:not([dock="bottom"])) .body > .side { flex: 4 1 0; min-height: 0; border: 0; border-top: 1px solid var(--line); overflow-y: auto }
    :host(:not([dock="bottom"])) .side > :has(> .section ~ .section) { columns: 270px 2; column-gap: 0; column-rule: 1px solid var(--line) }
    :host(:not([dock="bottom"])) .side .section { break-inside: avoid }
  }
  :host([dock="side"]) .toolbar { flex-wrap: wrap; gap: 6px; padding: 6px 8px }
  :host([dock="side"]) .toolbar .tabs { flex: 1 0 calc(100% - 4 * var(--row) - 18px); min-width: 0; order: -2 }
  :host([dock="side"]) .toolbar .tabs button { flex: 1 1 auto; padding: 0 }
  :host([dock="side"]) .toolbar > :is(.icon, .docks) { order: -1; margin: 0 }
}
@container (max-width: 620px) {
  .toolbar { flex-wrap: wrap; gap: 6px; padding: 6px 8px }
  .toolbar .tabs { flex: 1 0 calc(100% - 4 * var(--row) - 18px); min-width: 0; order: -2 }
  .toolbar .tabs button { flex: 1 1 auto; padding: 0 }
  .toolbar > :is(.icon, .docks) { order: -1; margin: 0 }
  .inspector > .body { flex-direction: column; overflow-y: auto }
  .inspector .body > .graph { flex: 0 0 200px }
  .side .reasons, .side .abort { min-height: 0 }
  .body > .side { flex: none; border: 0; border-top: 1px solid var(--line); overflow: visible }
  .transport { flex-wrap: wrap; padding: 6px 8px }
  .transport .lanes { flex-basis: 100%; order: -1; margin: 0 }
  .transport .clock { display: none }
  .transport button { flex: 1 }
  :host([editing]) .transport .lanes { flex-basis: 100px; order: 0 }
  :host([editing]) .transport button { flex: none }
}
@media (max-width: 620px) {
  :host { height: 62dvh }
  :host([editing]) { height: 72dvh }
  :host([editing][dock="bottom"]) .transport { display: none }
}
/* On a phone, the editor needs the room more than the agent picker and the overlays do. */
@media (max-width: 620px), (max-height: 519px) {
  :host([editing]) .toolbar :is(.picker, .chips) { display: none }
  :host([editing]) .toolbar .docks { margin-left: auto }
}
@media (max-height: 519px) {
  :host([editing]) .transport { display: none }
}
@media (pointer: coarse) {
  .toolbar .tabs button { height: 32px }
  .toolbar kbd { display: none }
  /* Phones zoom the page in on an input whose font is smaller than this. */
  .side .fields :is(select, [type="text"]), .toolbar .picker input { height: 32px; font-size: 16px }
  .side .event { padding-block: 6px }
}
`
