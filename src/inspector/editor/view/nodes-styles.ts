/** How the graph or the list, the form and the palette share the room, and what editing adds to the graph. */
export const NODES_STYLES = `
.nodes { position: relative; display: grid; grid-template: "surface form palette" minmax(0, 1fr) / minmax(0, 1fr) auto auto }
.nodes > :is(.graph, .outline) { grid-area: surface }
.form { grid-area: form; position: relative; width: clamp(170px, 24cqw, 320px); overflow: auto; container-type: inline-size; border-left: 1px solid var(--line) }
.with-code .form { width: clamp(200px, 30cqw, 440px) }
.palette { grid-area: palette; width: clamp(130px, 18cqw, 230px); border-left: 1px solid var(--line) }
.pin { position: absolute; top: 6px; right: 8px; height: 22px; padding: 0 7px; font-size: 11px }
.details h3 { padding-right: 40px }
.nodes.with-card .form {
  grid-area: auto; position: absolute; top: 0; left: 0; z-index: 1; width: 300px; height: auto; max-height: var(--most); translate: var(--at);
  border: 1px solid #46556d; border-radius: 8px; background: var(--panel); box-shadow: 0 6px 24px #000a;
}
.nodes.with-card .form:has(.code) { width: 380px }

.editable .node { -webkit-touch-callout: none }
.editable .node[aria-level="1"] { border-left-color: var(--muted); background: var(--panel); color: var(--text) }
.editable .node[aria-level="1"] .mark { visibility: hidden; margin-right: -8px }
.editable .node[aria-level="1"] .badge { background: var(--line); color: var(--text); font-weight: 500 }
.editable .node[aria-selected="true"] { outline: 2px solid #fff; outline-offset: 2px }
.editable .node:focus-visible { box-shadow: 0 0 0 7px #62b8ff55 }
.editable .node.unused { border-style: dashed; border-color: #66758b }
.editable .node[aria-invalid="true"] { border-color: var(--bad); background: #35181b; color: #ffd0cc }
.editable .node[aria-invalid="true"] .mark { background: var(--bad); clip-path: polygon(36% 0, 64% 0, 60% 62%, 40% 62%, 40% 76%, 62% 76%, 62% 100%, 38% 100%, 38% 76%, 40% 76%, 40% 62%) }
/* The row to the right of a node is empty unless its children are there. */
.editable .fault { position: absolute; left: calc(100% + 14px); color: var(--bad); font-weight: 400; white-space: nowrap; pointer-events: none }
.editable [aria-expanded="true"] .fault { display: none }
.editable .node.lifted { opacity: 0.45 }
.editable.dragging :is(.viewport, .node) { cursor: grabbing }
.editable.dragging .node:not(.breakpoint) .stop { opacity: 0 }
.editable .drop-edge { stroke: var(--good); stroke-width: 2 }
.drop-marker { position: absolute; height: 24px; border-radius: 5px; outline: 3px solid var(--good); outline-offset: 2px; pointer-events: none }
.drop-marker:is([data-side="before"], [data-side="after"]) { height: 4px; margin-top: -2px; background: var(--good); outline: 0 }
.drop-marker[data-side="refused"] { outline: 2px dashed var(--bad) }

/* In a form that is wide enough, each name stands left of its field. */
@container (width >= 250px) {
  .field:not(:has(.code)) > :first-child { flex: 0 0 74px; align-self: center }
}
@container (width < 200px) {
  .field select { flex-basis: 90px }
  .field input { flex-basis: 60px }
}
@container (width < 1000px) {
  .offer .aside { display: none }
}
/* Tall and narrow: the graph gets the whole width, and the palette flows below it. */
@container (width < 540px) or ((width < 800px) and (height >= 420px)) {
  .nodes { grid-template: "surface surface" minmax(0, 1fr) "form palette" clamp(100px, 30cqh, 230px) / minmax(0, 1fr) minmax(0, 1fr) }
  .nodes:has(.code) { grid-template-columns: minmax(0, 7fr) minmax(0, 3fr) }
  .nodes .form, .nodes .palette { width: auto; border-top: 1px solid var(--line) }
  .nodes .form { border-left: 0 }
  .offers { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 130px), 1fr)); align-content: start }
}
@media (pointer: coarse) {
  /* A finger needs more than the sign itself. */
  .editable .fold::after { content: ""; position: absolute; inset: -9px -12px -9px -2px }
  /* Phones zoom the page in on an input whose font is smaller than this. */
  .nodes :is(input, select) { font-size: 16px }
}
`
