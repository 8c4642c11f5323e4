// Despite its name, this is what lets Pixi run where eval is forbidden.
import 'pixi.js/unsafe-eval'
import { autoDetectRenderer, Container, type Renderer, type WebGLRenderer } from 'pixi.js'
import type { Size } from '../../scaffold/field.js'
import type { SceneView } from '../../scaffold/view.js'
import { byId } from '../dom.js'

/** The canvas. It outlives every scene, because browsers allow a page only a few WebGL contexts. */
export class Stage {
  readonly root: Container = new Container()
  readonly renderer: Renderer
  private readonly element = byId('stage')
  private readonly lostNote = byId('lost')
  private size = ''

  static async create(): Promise<Stage> {
    return new Stage(
      await autoDetectRenderer({
        preference: ['webgl', 'canvas'],
        antialias: true,
        autoDensity: true,
        resolution: devicePixelRatio,
      }),
    )
  }

  private constructor(renderer: Renderer) {
    this.renderer = renderer
    renderer.canvas.className = 'field'
    renderer.canvas.setAttribute('aria-label', 'The running scene')
    this.element.prepend(renderer.canvas)
    renderer.canvas.addEventListener('webglcontextlost', () => (this.lostNote.hidden = false))
    renderer.canvas.addEventListener('webglcontextrestored', () => {
      // Pixi forgets what only the first 16 texture units held, so the rest would draw black.
      renderer.resetState()
      this.lostNote.hidden = true
    })
  }

  /** Whether the WebGL context is lost, or Pixi has not yet had the event that it is restored. */
  get isLost(): boolean {
    return !this.lostNote.hidden || ((this.renderer as Partial<WebGLRenderer>).gl?.isContextLost() ?? false)
  }

  /** Fills the window, or takes the size of a fixed field. */
  configure({ fixed = false, background, avatar, tools }: SceneView, { width, height }: Size): void {
    this.renderer.background.color = background
    this.element.classList.toggle('fixed', fixed)
    this.element.classList.toggle('played', avatar !== undefined || tools !== undefined)
    this.element.classList.toggle('tooled', tools !== undefined)
    this.element.style.setProperty('--width', String(width))
    this.element.style.setProperty('--height', String(height))
  }

  /** Polls the size and the pixel ratio, which changes without an event. Returns true if either changed. */
  resize(): boolean {
    const width = Math.max(1, this.element.clientWidth)
    const height = Math.max(1, this.element.clientHeight)
    const size = `${width} ${height} ${devicePixelRatio}`
    if (size === this.size) return false
    this.size = size
    this.renderer.resize(width, height, devicePixelRatio)
    // The 2D fallback renderer uses mipmaps only with this setting, which a resize resets.
    const fallback = this.renderer.canvas.getContext('2d')
    if (fallback) fallback.imageSmoothingQuality = 'medium'
    return true
  }

  render(): void {
    this.renderer.render(this.root)
  }
}
