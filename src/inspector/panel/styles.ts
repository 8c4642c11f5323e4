export const PANEL_STYLES = `
:host { all: initial; display: block; height: clamp(300px, 50dvh, 520px); max-height: 90dvh; container-type: inline-size }
:host([editing]) { height: clamp(320px, 60dvh, 640px) }
:host([floating]) { position: fixed; inset: auto 0 0; z-index: 2147483000; box-shadow: 0 -8px 30px #0006 }

.inspector {
  all: initial; position: relative; display: flex; flex-direction: column; height: 100%; box-sizing: border-box;
  border-top: 1px solid var(--line); background: var(--panel); color: var(--text); color-scheme: dark;
  font: 12px / 1.4 var(--picket-font, system-ui, sans-serif);
}
.icon { width: var(--row); padding: 0; font-size: 15px; line-height: 1 }

.grip { position: absolute; inset: -4px 0 auto; z-index: 2; height: 9px; cursor: ns-resize; touch-action: none }
.grip:hover { background: #62b8ff40 }

.toolbar { display: flex; align-items: center; gap: 6px 14px; padding: 7px 12px; border-bottom: 1px solid var(--line) }
.toolbar h2 { font-size: 13px; font-weight: 650 }
.toolbar > .icon { border-color: transparent; background: none; font-size: 18px }
.toolbar .tabs { display: flex; padding: 2px; border-radius: 8px; background: var(--night) }
.toolbar .tabs button { height: 24px; padding: 0 11px; border-color: transparent; background: none; color: var(--muted) }
.toolbar .tabs [aria-selected="true"] { background: var(--line); color: var(--text) }
.toolbar .picker, .toolbar .chips { display: flex; gap: 4px }
.toolbar .picker input { width: 66px; padding: 0; text-align: center; font-weight: 600 }
.toolbar .chips { flex: 1 1 0; min-width: 0; margin: -3px; padding: 3px; overflow-x: auto; scrollbar-width: none }
.toolbar .chips { justify-content: safe flex-end }
.toolbar .chips button { display: flex; align-items: center; gap: 6px; text-transform: capitalize }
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

.transport { display: flex; align-items: center; gap: 6px; padding: 7px 12px; border-top: 1px solid var(--line) }
/* Hides the timeline's file buttons, since the editor has its own Open. */
:host([editing]) .transport .file { display: none }
.transport .pause { width: 66px; padding: 0 }
.transport .lanes { flex: 1; width: 0; height: 22px; margin: 0 4px; border-radius: 4px; background: var(--night); cursor: col-resize; touch-action: none }
.transport .clock { min-width: 122px; color: var(--muted); font-variant-numeric: tabular-nums; white-space: nowrap }

@container (max-width: 960px) {
  .toolbar h2 { display: none }
}
@container (max-width: 620px) {
  .toolbar { flex-wrap: wrap; gap: 6px; padding: 6px 8px }
  .toolbar .tabs { flex: 1 0 calc(100% - 40px); order: -2 }
  .toolbar .tabs button { flex: 1 }
  .toolbar > .icon { order: -1 }
  .inspector > .body { flex-direction: column; overflow-y: auto }
  .inspector .body > .graph { flex: 0 0 200px }
  .side .reasons, .side .abort { min-height: 0 }
  .body > .side { flex: none; border: 0; border-top: 1px solid var(--line); overflow: visible }
  .transport { flex-wrap: wrap; padding: 6px 8px }
  .transport .lanes { flex-basis: 100%; order: -1; margin: 0 }
  .transport .clock { display: none }
  .transport button { flex: 1 }
}
@media (max-width: 620px) {
  :host { height: 62dvh }
  :host([editing]) { height: 72dvh }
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
