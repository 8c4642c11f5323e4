export const GRAPH_STYLES = `
.graph { position: relative; flex: 1; min-width: 0; background: var(--night); font-size: 12px }
.graph .viewport {
  background: radial-gradient(#1b2433 1px, #0000 1px) 0 0 / 18px 18px;
  position: absolute; inset: 38px 0 0; mask-image: linear-gradient(#0000, #000 10px); overflow: clip; cursor: grab; touch-action: none; user-select: none;
}
.graph .sheet { position: absolute; transform-origin: 0 0 }
.graph svg { position: absolute; width: 1px; height: 1px; overflow: visible; fill: none; stroke: #344158; stroke-width: 1.25 }
.graph .lit { stroke: var(--accent); stroke-width: 2.25 }
.graph .warm { stroke: #d98a3d; stroke-width: 2 }
.graph .tools { position: absolute; top: 7px; right: 8px; display: flex; gap: 4px }
.graph .caption {
  position: absolute; top: 7px; left: 8px; max-width: calc(100% - 300px); padding: 4px 8px; border-radius: 6px; overflow: hidden;
  background: var(--night); color: var(--muted); white-space: nowrap; text-overflow: ellipsis; pointer-events: none;
  /* With no room beside the tools, not even its padding shows. */
  padding-inline: clamp(0px, 100% - 330px, 8px);
}
.graph .caption.marked { background: #3a2c10; color: #ffd9a0 }

.graph .node {
  position: absolute; display: flex; align-items: center; gap: 5px; height: 24px; padding: 0 8px 0 9px;
  border: 1px solid #2f3c52; border-radius: 5px; background: #1a2230; color: #b9c4d4; font-weight: 500; cursor: pointer;
}
.graph :is(.composite, .decorator, .transition, .consideration) { background: #10161f; color: var(--muted) }
.graph .condition { border-radius: 12px }
.graph :is(.state, .branch) { border-left-width: 3px; border-left-color: #b794f6; color: #dccdfb }
.graph .label { overflow: hidden; white-space: pre; text-overflow: ellipsis }
.graph .has-values .label { text-decoration: underline dotted #93a1b5; text-underline-offset: 2px }
.graph .node[aria-current] { border-color: var(--accent); background: #14304b; color: #fff }
.graph .action[aria-current] { background: #1a5b93; box-shadow: 0 0 14px #62b8ff55 }
.graph .node[aria-selected="true"] { outline: 1px solid #e8edf566; outline-offset: 2px }
.graph .node:focus-visible { outline: 2px solid #fff; outline-offset: 2px }
.graph .node.hit { border-color: var(--warn); box-shadow: 0 0 0 2px var(--warn), 0 0 18px #f5b94288 }

/* Each result has a shape as well as a colour. */
.graph .mark { flex: none; width: 11px; height: 11px; background: #46556d; clip-path: circle(18%) }
.graph [data-result="succeeded"] .mark { background: var(--good); clip-path: polygon(0 55%, 14% 41%, 36% 62%, 86% 10%, 100% 24%, 36% 90%) }
.graph [data-result="failed"] .mark {
  background: var(--bad);
  clip-path: polygon(8% 21%, 21% 8%, 50% 37%, 79% 8%, 92% 21%, 63% 50%, 92% 79%, 79% 92%, 50% 63%, 21% 92%, 8% 79%, 37% 50%);
}
.graph [data-result="running"] .mark { background: #9ad2ff; clip-path: polygon(15% 5%, 92% 50%, 15% 95%) }
.graph [data-result="aborted"] .mark { background: var(--warn); clip-path: inset(14% round 1px) }

.graph .node[data-crowd="reached"] {
  border-color: color-mix(in srgb, #ffb066 calc(var(--heat) * 100%), #2f3c52);
  background: color-mix(in srgb, #b8480f calc(var(--heat) * 100%), #1a2230); color: #fff;
}
.graph .node[data-crowd="never"] { border-style: dashed; border-color: #56657e; background: var(--night); color: #8290a6 }
.graph .badge {
  position: absolute; top: -11px; right: 8px; padding: 0 5px; border-radius: 7px; background: var(--warn); color: var(--night);
  font-size: 10px; font-weight: 700; line-height: 14px; font-variant-numeric: tabular-nums; white-space: nowrap;
}
.graph [data-crowd] .badge { background: #ffe3c2 }
.graph [data-crowd] .mark { opacity: 0 }
.graph [data-crowd] { gap: 0 }
.graph .badge:empty { display: none }

.graph :is(.stop, .fold) { position: absolute; top: 4px; width: 14px; height: 14px; border-radius: 50% }
.graph .stop { left: -9px; border: 2px solid var(--night); background: #ff5d5d; opacity: 0 }
.graph .node:hover .stop { opacity: 0.5 }
.graph .node.breakpoint .stop { opacity: 1 }
.graph .fold { right: -8px; border: 1px solid #46556d; background: var(--panel); color: var(--muted); font-size: 11px; line-height: 11px; text-align: center }
.graph .fold::before { content: "−" }
.graph [aria-expanded="false"] .fold { border-color: var(--muted); background: var(--muted); color: var(--night) }
.graph [aria-expanded="false"] .fold::before { content: "+" }

@container (max-width: 500px) {
  .graph .tools { top: 3px }
  .graph .caption { inset: auto auto 4px 4px; max-width: calc(100% - 8px); padding-inline: 8px }
  .graph .caption:not(.marked) { display: none }
}
@container (max-width: 620px) {
  /* A finger that moves up or down scrolls to the keys below. */
  :host([dock="bottom"]) .graph .viewport { touch-action: pan-y }
}
`
