import type { Renderer, WebGLRenderer } from 'pixi.js'

export interface Device {
  readonly userAgent: string
  readonly cores: number
  readonly renderer: string
  /** Null without WebGL. */
  readonly gpu: string | null
  /** In CSS pixels. */
  readonly canvas: { readonly width: number; readonly height: number; readonly pixelRatio: number }
}

export function describeDevice(renderer: Renderer): Device {
  const { gl } = renderer as Partial<WebGLRenderer>
  const name = gl?.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL
  const { width, height } = renderer.screen
  return {
    userAgent: navigator.userAgent,
    cores: navigator.hardwareConcurrency,
    renderer: renderer.name,
    gpu: gl?.getParameter(name ?? gl.RENDERER) ?? null,
    canvas: { width, height, pixelRatio: renderer.resolution },
  }
}
