import { expect, test } from 'vitest'
import { inBrowser } from './support/browser.js'

inBrowser('stored edits in the page', { strict: true, webgl: false }, (open) => {
  test('an edit outlives a restart and a reload under a mark, and hashes and recordings say so', async () => {
    const demo = await open('scene=crowd&agents=30')
    const { page } = demo
    const mark = page.getByRole('region', { name: 'Edited trees' })
    const restart = async () => {
      await page.click('#restart')
      await demo.step(2)
      return demo.text('#hash')
    }
    const ownHash = await restart()
    await page.click('#inspect')
    await page.getByRole('tab', { name: 'Editor' }).click()
    // A click leaves the keys to the game, so Space does not press the tab again.
    expect(await page.evaluate(() => document.activeElement.localName)).toBe('body')
    await page.getByRole('button', { name: 'List', exact: true }).click()
    await page.getByRole('treeitem', { name: 'IsPlayerInRange(220)' }).click()
    await page.getByRole('textbox', { name: 'range', exact: true }).fill('9000')
    await page.getByText(/runs? your edit/).waitFor()
    await page.click('#inspect')
    await mark.getByText('Edited: guard').waitFor()

    const editedHash = await restart()
    expect([editedHash === ownHash, await page.isVisible('#hash-edited')]).toEqual([false, true])
    await page.reload()
    await mark.waitFor()
    expect([await restart(), await demo.count('Patrol')]).toEqual([editedHash, 0])

    await page.click('#record')
    await demo.step(1)
    expect(await demo.text('#notice')).toContain('a replay runs without it')
    await demo.download('#record')
    expect(await demo.text('#notice')).not.toContain('hash')

    await mark.getByRole('button', { name: 'Revert' }).click()
    await mark.getByRole('button', { name: 'Undo' }).click()
    await mark.getByRole('button', { name: 'Revert' }).click()
    expect([await restart(), await mark.count(), await page.isVisible('#hash-edited')]).toEqual([ownHash, 0, false])
  })
})
