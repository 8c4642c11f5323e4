/** What the panel's shadow root and the editor's have in common. */
export const BASE_STYLES = `
.inspector {
  --night: #0b1018; --panel: #10161f; --control: #1a2230; --line: #263143; --text: #e8edf5; --muted: #93a1b5;
  --accent: #62b8ff; --good: #4cc38a; --bad: #ff8a80; --warn: #f5b942; --row: 26px;
}
@media (pointer: coarse) { .inspector { --row: 32px } }
* { box-sizing: border-box; margin: 0; scrollbar-width: thin }
[hidden] { display: none !important }
button, select, input { font: inherit; color: inherit; accent-color: var(--accent) }
button, select, :where(input:not([type="checkbox"])) {
  min-width: 0; height: var(--row); padding: 0 9px; border: 1px solid var(--line); border-radius: 6px; background: var(--control);
}
button { flex: none; font-weight: 500; white-space: nowrap; cursor: pointer }
.icon { width: var(--row); padding: 0; font-size: 15px; line-height: 1 }
button:hover { border-color: var(--muted) }
button:disabled, [aria-disabled="true"] { opacity: 0.45; border-color: var(--line) !important; cursor: default }
[aria-pressed="true"] { border-color: #62b8ff80; background: #17314a; color: #bfe1ff }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px }
`
