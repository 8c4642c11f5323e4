/** The colours and the font come from the panel. */
export const EDITOR_STYLES = `
:host { display: block; height: 100%; min-height: 0; container-type: size; font-size: 13px }
input { background: var(--night); text-overflow: ellipsis }
input::placeholder { color: var(--muted) }
select { padding: 0 2px }
:focus-visible { outline-offset: -2px }

.editor { display: flex; flex-direction: column; height: 100%; min-height: 270px; outline: none }
.bar { flex: none; display: flex; flex-wrap: wrap; gap: 4px; padding: 6px 8px; border-bottom: 1px solid var(--line); font-size: 12px }
.tab[aria-pressed="false"] { border-color: transparent; color: var(--muted); background: none }
.commands { display: contents }
.tab { order: -2 }
.tab + .tab + .tab { margin-right: auto }
.actions { display: flex; order: -1; gap: 4px; margin-right: auto }
.text, .nodes, .empty { flex: 1; min-height: 0 }
.text { background: var(--night) }
.empty { padding: 24px; color: var(--muted); text-align: center }
.aside { color: var(--muted); font-size: 11px; font-weight: 400 }
.cause { flex-basis: 100%; color: var(--bad); font-size: 12px; overflow-wrap: anywhere }
.cause:empty { display: none }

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
.row[aria-current] .caption::after { content: "▸"; margin-left: 6px; color: var(--accent) }
.row[aria-current] .caption { font-weight: 650 }
.row[aria-invalid="true"] { box-shadow: inset 3px 0 var(--bad) }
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
[data-drop="refused"]::after { border: 2px dashed var(--bad); border-radius: 5px }
.ghost {
  position: fixed; inset: 0 auto auto 0; margin: 0; padding: 3px 8px; pointer-events: none; white-space: nowrap;
  border: 1px solid var(--accent); border-radius: 5px; color: var(--text); background: var(--control);
}
.ghost small { display: block; max-width: 280px; overflow: hidden; color: var(--good); font-size: 11px; text-overflow: ellipsis }
.ghost.refused { border-color: var(--bad) }
.ghost.refused small { color: var(--bad) }

.details { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 6px; padding: 8px }
h3 { font-size: inherit; overflow-wrap: anywhere }
.field { display: flex; flex-wrap: wrap; gap: 2px 4px }
.field > :first-child { flex-basis: 100%; color: var(--muted); font-size: 12px; overflow-wrap: anywhere }
.field :where(input, select, .point) { flex: 1; width: 0 }
.code { flex: 1 0 100%; min-width: 0; min-height: 27px; border: 1px solid var(--line); border-radius: 6px; background: var(--night) }
.code:focus-within { border-color: var(--accent); box-shadow: 0 0 0 1px var(--accent) }
.field .code + select { flex: none; order: 1; width: auto; max-width: 100% }
.code-keyword { color: #d5b3ff }
.code-function { color: #8ccbff }
.code-number { color: #ffd98c }
.code-string { color: #9be3b8 }
.code-comment { color: var(--muted) }
.point { display: flex; gap: 4px }
.field .point { flex: 1.4 }
.palette { display: flex; flex-direction: column; gap: 4px; min-width: 0; min-height: 0; padding: 8px 8px 0 }
.palette input { flex: none }
.offers { overflow: auto; user-select: none }
.offer { display: flex; align-items: center; gap: 2px; width: 100%; padding-left: 0; border: 0; background: none; font-weight: 400; text-align: left }
.offer:hover { background: var(--control) }
.offer .caption { overflow: hidden; text-overflow: ellipsis }

footer { flex: none; padding: 6px 10px; border-top: 1px solid var(--line) }
.summary { display: flex; align-items: center; justify-content: space-between; gap: 8px; overflow-wrap: anywhere }
[role="status"] { color: var(--muted) }
[role="status"].applied { color: var(--good) }
[role="status"].refused { color: var(--bad); font-weight: 600 }
.faults { max-height: 62px; overflow: auto }
.faults button {
  display: block; height: auto; padding: 2px 0; border: 0; background: none; font-size: 12px; font-weight: 400; text-align: left;
  white-space: normal; overflow-wrap: anywhere;
}
.faults button:hover { text-decoration: underline }
.notice { margin-bottom: 6px; color: var(--warn); overflow-wrap: anywhere }
.notice button { margin: 4px 4px 0 0; color: var(--text) }

@container (width < 1040px) {
  .actions { flex-basis: 100%; order: 1 }
}
@container (width < 540px) {
  .editor { min-height: 350px }
  .bar { gap: 3px; padding: 4px 6px }
  .bar button { flex: 1 0 auto; padding: 0 3px }
  .commands, .actions { display: flex; flex-basis: 100%; gap: 3px; min-width: 0; overflow-x: auto; scrollbar-width: none }
  .actions button { min-width: 24px }
  footer { font-size: 12px }
  .faults { max-height: 40px }
}
`
