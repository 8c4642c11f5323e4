export const STYLES = `
:host {
  --night: #080c13; --panel: #10161f; --control: #1a2230; --line: #263143; --text: #e8edf5; --muted: #93a1b5;
  --accent: #62b8ff; --fault: #ff8f8f; --good: #6fdc9c; --warning: #ffcf70; --row: 26px;
  display: block; height: 100%; min-height: 0; container-type: inline-size;
  color: var(--text); background: var(--panel); color-scheme: dark; font-size: 13px; line-height: 1.4;
}
@media (pointer: coarse) { :host { --row: 34px } }
* { box-sizing: border-box }
[hidden] { display: none !important }
p, h3 { margin: 0 }
button, input, select {
  min-width: 0; height: var(--row); padding: 0 8px; border: 1px solid var(--line); border-radius: 5px;
  color: inherit; background: var(--control); font: inherit;
}
input { background: var(--night) }
select { padding: 0 2px }
input::placeholder { color: var(--muted) }
button { cursor: pointer; white-space: nowrap }
button:hover { border-color: var(--muted) }
button[aria-disabled="true"] { opacity: 0.4; cursor: default; border-color: var(--line) }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px }

.editor { display: flex; flex-direction: column; height: 100%; min-height: 340px; outline: none }
.bar { flex: none; display: flex; flex-wrap: wrap; gap: 4px; padding: 6px 8px; border-bottom: 1px solid var(--line) }
.tab { border-color: transparent; color: var(--muted); background: none }
.tab[aria-pressed="true"] { color: var(--accent); background: #62b8ff1f }
.tab + .tab { margin-right: auto }
.text, .nodes, .empty { flex: 1; min-height: 0 }
.text { background: var(--night) }
.empty { padding: 24px; color: var(--muted); text-align: center }
.aside { color: var(--muted); font-size: 11px; font-weight: 400 }
.cause { flex-basis: 100%; color: var(--fault); font-size: 12px; overflow-wrap: anywhere }
.cause:empty { display: none }

.nodes { display: grid; grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) 250px }
.actions { grid-column: 1 / -1 }
.outline { overflow: auto; padding: 4px 0 12px; background: var(--night); user-select: none }
.row {
  --indent: calc(4px + var(--depth) * 16px);
  position: relative; display: flex; flex-wrap: wrap; align-items: center; min-height: var(--row);
  min-width: calc(var(--indent) + 160px); padding: 0 8px 0 var(--indent); cursor: default;
  background: repeating-linear-gradient(90deg, var(--line) 0 1px, transparent 1px 16px) 15px 0 /
    calc(var(--depth) * 16px) 100% no-repeat;
}
.row:hover { background-color: #ffffff0a }
.row[aria-selected="true"] { background-color: #62b8ff29 }
.row[aria-invalid="true"] { box-shadow: inset 3px 0 var(--fault) }
.row .cause { padding: 0 0 4px 24px }
.caption { flex: 1; min-width: 0; overflow-wrap: anywhere; color: var(--kind, var(--text)) }
.tree { gap: 0 6px; padding-left: 10px; font-weight: 600 }
.tree .caption { flex: 0 1 auto }
.tree ~ .tree { margin-top: 10px }
.composite { --kind: #8ccbff }
.decorator { --kind: #d5b3ff }
.condition { --kind: #ffd98c }
.grip {
  flex: none; width: 24px; height: var(--row); cursor: grab; touch-action: none;
  background: radial-gradient(circle, #66758b 1px, transparent 1.3px) 0 0 / 4px 4px content-box content-box;
  padding: calc(var(--row) / 2 - 6px) 8px;
}
[data-drop]::after { content: ""; position: absolute; inset: 0 4px 0 var(--indent); border: 0 solid var(--good) }
[data-drop="before"]::after { border-top-width: 2px }
[data-drop="after"]::after { border-bottom-width: 2px }
[data-drop="inside"]::after { border-width: 2px; border-radius: 5px }
.ghost {
  position: fixed; inset: 0 auto auto 0; margin: 0; padding: 3px 8px; pointer-events: none; white-space: nowrap;
  border: 1px solid var(--accent); border-radius: 5px; color: var(--text); background: var(--control);
}

.side { display: flex; flex-direction: column; min-height: 0; border-left: 1px solid var(--line) }
.details {
  flex: 0 0 40%; display: grid; align-content: start; gap: 6px; overflow: auto; padding: 8px;
  border-bottom: 1px solid var(--line);
}
h3 { font-size: inherit; overflow-wrap: anywhere }
.field { display: flex; flex-wrap: wrap; gap: 2px 4px }
.field > :first-child { flex-basis: 100%; color: var(--muted); font-size: 12px; overflow-wrap: anywhere }
.field :is(input, select, .point) { flex: 1; width: 0 }
.point { display: flex; gap: 4px }
.field .point { flex: 1.4 }
.palette { flex: 1; display: flex; flex-direction: column; gap: 4px; min-height: 0; padding: 8px 8px 0 }
.palette input { flex: none }
.offers { overflow: auto; user-select: none }
.offer { display: flex; align-items: center; gap: 2px; width: 100%; padding-left: 0; border: 0; background: none; text-align: left }
.offer:hover { background: var(--control) }
.offer .caption { overflow: hidden; text-overflow: ellipsis }

footer { flex: none; padding: 6px 10px; border-top: 1px solid var(--line) }
[role="status"] { color: var(--muted) }
[role="status"].applied { color: var(--good) }
[role="status"].refused { color: var(--fault); font-weight: 600 }
.faults { max-height: 62px; overflow: auto }
.faults button {
  display: block; height: auto; padding: 2px 0; border: 0; background: none; font-size: 12px; text-align: left;
  white-space: normal; overflow-wrap: anywhere;
}
.faults button:hover { text-decoration: underline }
.notice { margin-bottom: 6px; color: var(--warning); overflow-wrap: anywhere }
.notice button { margin: 4px 4px 0 0; color: var(--text) }

@container (width < 540px) {
  .nodes { grid-template: auto minmax(0, 5fr) minmax(0, 4fr) / minmax(0, 1fr) }
  .side { display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr) minmax(0, 1fr); border-left: 0; border-top: 1px solid var(--line) }
  .details { border-bottom: 0; border-right: 1px solid var(--line) }
  .palette { min-width: 0 }
  .offer .aside { display: none }
  .bar { flex-wrap: nowrap; gap: 3px; padding: 4px 6px; overflow-x: auto; font-size: 12px }
  .bar button { flex: 1 0 auto; padding: 0 3px }
  .field select { flex-basis: 90px }
  .field input { flex-basis: 60px }
  footer { font-size: 12px }
  .faults { max-height: 40px }
}
`
