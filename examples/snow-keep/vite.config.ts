import { defineConfig } from 'vite'

// Rapier carries its WebAssembly inside its script, which makes that large.
export default defineConfig({ base: './', build: { chunkSizeWarningLimit: 6000 } })
