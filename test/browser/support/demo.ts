import { readFileSync } from 'node:fs'
import type { Page } from '@playwright/test'
import { expect } from 'vitest'
import { picket, scratchFile } from '../../support/command.js'
import { Picture } from './picture.js'

/** What `picket sim` makes of a recording. */
export async function replay(scene: string, recording: Buffer) {
  const { stdout, stderr, status } = await picket(
    'sim',
    scene,
    '--input',
    scratchFile('input.json', recording),
    '--json',
  )
  expect(status, stderr).toBe(0)
  return { ...JSON.parse(stdout), stderr }
}

export const framesOf = (recording: Buffer) => JSON.parse(String(recording)).frames
/** Each frame's actions, joined by commas. */
export const actionsOf = (frames: unknown[][]) => frames.map((frame) => String(frame[3] ?? ''))

/** The page, as a user works it. Time moves by single steps, so nothing depends on the frame rate. */
export class Demo {
  readonly page: Page

  constructor(page: Page) {
    this.page = page
  }

  /** Waits until the page has shown whatever was just done. */
  async settle(): Promise<void> {
    await this.page.evaluate(() => new Promise(requestAnimationFrame))
  }

  /** Presses a button without moving the mouse, which is the player. */
  async press(selector: string, times = 1): Promise<void> {
    await this.page.evaluate(
      ({ selector, times }) => {
        const button = document.querySelector<HTMLElement>(selector)
        for (let i = 0; i < times; i++) button.click()
        return new Promise(requestAnimationFrame)
      },
      { selector, times },
    )
  }

  /** Picks a scene by its tab. */
  async choose(scene: string): Promise<void> {
    await this.page.getByRole('navigation').getByRole('button', { name: scene }).dispatchEvent('click')
    await this.settle()
  }

  step(ticks: number): Promise<void> {
    return this.press('#step', ticks)
  }

  ticksInAFrame(): Promise<number> {
    return this.page.$eval('#ticks', async (ticks) => {
      const next = () => new Promise(requestAnimationFrame).then(() => Number(ticks.textContent.replaceAll(',', '')))
      const before = await next()
      return (await next()) - before
    })
  }

  async hold(key: string, ticks: number): Promise<void> {
    await this.page.keyboard.down(key)
    await this.step(ticks)
    await this.page.keyboard.up(key)
  }

  async type(selector: string, text: string): Promise<void> {
    await this.page.fill(selector, text)
    await this.page.keyboard.press('Enter')
    await this.settle()
  }

  text(selector: string): Promise<string> {
    return this.page.innerText(selector)
  }

  async count(state: string): Promise<number> {
    return Number((await this.text(`[data-state="${state}"] .count`)).replaceAll(',', ''))
  }

  box(): Promise<{ x: number; y: number; width: number; height: number }> {
    return this.page.evaluate(() => document.querySelector('canvas.field').getBoundingClientRect().toJSON())
  }

  /** Moves the mouse, in CSS pixels from the canvas's corner. */
  async point(x: number, y: number): Promise<void> {
    const box = await this.box()
    await this.page.mouse.move(box.x + x, box.y + y)
    await this.settle()
  }

  async click(x: number, y: number, button: 'left' | 'right' = 'left'): Promise<void> {
    await this.point(x, y)
    await this.page.mouse.down({ button })
    await this.page.mouse.up({ button })
  }

  async picture(): Promise<Picture> {
    await this.settle()
    return new Picture(await this.page.screenshot({ clip: await this.box() }))
  }

  async download(button: string): Promise<Buffer> {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.press(button)])
    return readFileSync(await download.path())
  }

  /** Returns what the page says about the file. */
  async load(name: string, content: string | Buffer): Promise<string> {
    await this.press('#dismiss')
    await this.page.setInputFiles('#file', { name, mimeType: 'application/json', buffer: Buffer.from(content) })
    await this.page.waitForSelector('#notice')
    await this.settle()
    return this.text('#notice-text')
  }
}
